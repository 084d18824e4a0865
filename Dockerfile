FROM python:3.13-slim

RUN useradd --create-home parlour
WORKDIR /srv/parlour
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt && chown parlour .
COPY --chown=parlour . .
USER parlour

# A project's or a class's folder, to have its environments built into the image.
ARG PARLOUR_PROGRAM=
ARG PARLOUR_SANDBOX=
ENV PARLOUR_PROGRAM=$PARLOUR_PROGRAM PARLOUR_SANDBOX=$PARLOUR_SANDBOX HOST=0.0.0.0 PYTHONUNBUFFERED=1
RUN UV_NO_CACHE=1 sh bin/post_compile

# bin/docker_start needs root for a moment, and then runs the command as `parlour`.
USER root
EXPOSE 8000
ENTRYPOINT ["sh", "/srv/parlour/bin/docker_start"]
CMD ["python", "-m", "app", "serve"]
