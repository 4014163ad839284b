class FeaturizerError(ValueError):
    """An unusable pack, corpus, tagged file or setting. The message names the cause and the remedy.

    With `code` and `values`, an application can say it in its own words.
    """

    def __init__(self, message: str, code: str = "", /, **values: object) -> None:
        super().__init__(message)
        self.code, self.values = code, values
