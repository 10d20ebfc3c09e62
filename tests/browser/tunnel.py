"""A loopback relay in front of the test's own server, which can fail as a phone's network does."""

import select
import socket
import socketserver
import threading
from contextlib import suppress


class Tunnel(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port = port
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        self.blocks_sockets = False
        self.is_dark = False
        self.outages = 0
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def go_dark(self):
        """Every open connection dies but still looks open, and new ones get no answer."""
        self.is_dark = True
        self.outages += 1

    def come_back(self):
        self.is_dark = False


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        tunnel, near = self.server, self.request
        born = None if tunnel.is_dark else tunnel.outages
        is_socket = False
        with suppress(OSError), socket.create_connection(("127.0.0.1", tunnel.port)) as far:
            while True:
                for source in select.select([near, far], [], [])[0]:
                    data = source.recv(65536)
                    is_socket |= b"Upgrade: websocket" in data
                    if not data or (is_socket and tunnel.blocks_sockets):
                        return
                    if born == tunnel.outages:
                        (far if source is near else near).sendall(data)
                    elif not (is_socket or tunnel.is_dark):
                        return  # A request on a forgotten connection is reset, as by a router.
