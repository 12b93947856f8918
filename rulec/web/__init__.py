"""The browser table behind `rulec serve`. Nothing here is public, its messages included."""
