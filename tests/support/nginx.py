"""A throwaway nginx, as the proxy of a platform or of somebody's own site."""

import socket
import subprocess
from contextlib import suppress

from . import free_port, program, wait_until

CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port};
        location {prefix} {{
            proxy_pass http://127.0.0.1:{target}/;
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection upgrade;
            {headers}
        }}
    }}
}}
"""


class Nginx:
    def __init__(self, folder, target, headers, prefix="/"):
        advice = "This test needs nginx: apt install nginx-light, or brew install nginx"
        nginx = program("nginx", "/usr/sbin/nginx", advice=advice)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{prefix}"
        lines = "".join(f'proxy_set_header {name} "{value}";' for name, value in headers.items())
        config = folder / f"nginx-{self.port}.conf"
        config.write_text(
            CONFIG.format(port=self.port, target=target, prefix=prefix, headers=lines)
        )
        self._process = subprocess.Popen([nginx, "-p", folder, "-c", config, "-e", "stderr"])
        wait_until(self._is_up, "nginx")

    def _is_up(self):
        assert self._process.poll() is None
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False

    def close(self):
        self._process.terminate()
        self._process.wait()
