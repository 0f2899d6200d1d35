from tests.browsers import browser, chromium  # noqa: F401
