"""A loopback relay in front of one of the test's own servers, which can fail as a network does."""

import select
import socket
import socketserver
import threading
from contextlib import suppress


class Tunnel(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 256

    def __init__(self, port, *, resets_requests=False):
        """With `resets_requests`, a request on a connection that it has forgotten is reset."""
        super().__init__(("127.0.0.1", 0), _Relay)
        self.far_port, self.port = port, self.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        self.resets_requests = resets_requests
        self.blocks_sockets = False
        self.is_dark = False
        self.outages = 0
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def go_dark(self):
        """Every open connection dies but still looks open, and new ones get no answer."""
        self.is_dark = True
        self.outages += 1

    def come_back(self):
        """For new connections. The others stay dead."""
        self.is_dark = False


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        tunnel, near = self.server, self.request
        born = None if tunnel.is_dark else tunnel.outages
        is_socket = False
        with suppress(OSError), socket.create_connection(("127.0.0.1", tunnel.far_port)) as far:
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            ends = [near, far]
            while ends:
                for source in select.select(ends, [], [])[0]:
                    data = source.recv(65536)
                    is_socket |= b"Upgrade: websocket" in data
                    if is_socket and tunnel.blocks_sockets:
                        return
                    if born == tunnel.outages:
                        if not data:
                            return
                        (far if source is near else near).sendall(data)
                    elif tunnel.resets_requests and not (is_socket or tunnel.is_dark):
                        return
                    elif not data:
                        ends.remove(source)  # The other end is not told even of this.
