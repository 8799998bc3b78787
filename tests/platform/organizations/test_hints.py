from asgiref.sync import async_to_sync

from multitext.organizations.consumers import HintConsumer


def test_no_hint_follows_the_closing_of_a_socket():
    """A socket stays in its group until the page answers, and uvicorn raises on a later message."""
    socket, sent = HintConsumer(), []

    async def send(message):
        sent.append(message["type"])

    async def story():
        await socket.hint({"hint": "work"})
        await socket.close()
        await socket.hint({"hint": "work"})
        await socket.hint({"hint": "team"})

    socket.base_send = send
    HintConsumer.listening.add(socket)
    async_to_sync(story)()
    assert sent == ["websocket.send", "websocket.close"]
