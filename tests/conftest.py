def pytest_collection_modifyitems(items):
    """The longest tests go first, so that no core is left waiting for them at the end."""
    items.sort(key=lambda item: item.path.parts[-2:] != ("web", "test_whole_games.py"))
