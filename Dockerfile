FROM python:3.13-slim

RUN useradd --create-home parlour
WORKDIR /srv/parlour
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt && chown parlour .
COPY --chown=parlour . .
USER parlour

# A project's or a class's folder, to have its environments built into the image.
ARG PARLOUR_PROGRAM=
ENV PARLOUR_PROGRAM=$PARLOUR_PROGRAM HOST=0.0.0.0 PYTHONUNBUFFERED=1
RUN UV_NO_CACHE=1 sh bin/post_compile

EXPOSE 8000
CMD ["python", "-m", "app", "serve"]
