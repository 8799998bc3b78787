"""Keep an endless URL or header from filling the server's memory."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_SIZE = 64 * 2**10


class ShortHeads(HttpToolsProtocol):
    """uvicorn's fast parser, with the limit that only its slow one has."""

    gathered = 0
    """Bytes that have arrived since the parser last handed anything on."""

    def data_received(self, data: bytes) -> None:
        self.gathered += len(data)
        super().data_received(data)
        if self.gathered > MAX_HEAD_SIZE and not self.transport.is_closing():
            self.send_400_response(f"A URL and its headers may hold {MAX_HEAD_SIZE:,} bytes.")

    def on_headers_complete(self) -> None:
        self.gathered = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self.gathered = 0
        super().on_body(body)
