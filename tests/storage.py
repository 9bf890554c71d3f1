"""A stand-in for localStorage."""


class FakeStorage:
    """With `room` for so many characters."""

    def __init__(self, texts=None):
        self.texts, self.room = dict(texts or {}), None

    def get(self, key):
        return self.texts.get(key)

    def put(self, key, text):
        if text is None:
            self.texts.pop(key, None)
            return
        growth = len(text) - len(self.texts[key]) if key in self.texts else len(key) + len(text)
        if self.room is not None and growth > 0 and self.used() + growth > self.room:
            raise OSError("No room")
        self.texts[key] = text

    def keys(self):
        return list(self.texts)

    def used(self):
        return sum(len(key) + len(text) for key, text in self.texts.items())

    def fill_up(self, spare=0):
        self.room = self.used() + spare

    def starting(self, prefix):
        return {key: text for key, text in self.texts.items() if key.startswith(prefix)}
