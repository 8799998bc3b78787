"""Members at work, as the workspace's sync loop sees them."""

from tests.product import submission


class Device:
    """Holds a member's leases. The first reviewer edits every other segment; nobody else does."""

    def __init__(self, client, translations):
        self.client, self.translations, self.held = client, translations, []

    def sync(self, count=0):
        """Submit the first `count` leases, be topped up, and return the seconds that it took."""
        assert len(self.held) >= count, "The member has run out of work."
        done, self.held = self.held[:count], self.held[count:]
        seconds, answer = self.client.post(
            "sync/",
            actions=[submission(each, self._text_for(each)) for each in done],
            holding=[each["id"] for each in self.held],
        )
        assert [each["status"] for each in answer["results"]] == ["accepted"] * count, answer
        self.held += answer["assignments"]
        return seconds

    def finish(self):
        self.sync()
        while self.held:
            self.sync(len(self.held))

    def _text_for(self, assignment):
        index = int(assignment["segment"]) - 1
        if assignment["round"] == 0:
            return self.translations[index % len(self.translations)]
        edits = assignment["round"] == 1 and index % 2
        return f"{assignment['text']} !" if edits else assignment["text"]
