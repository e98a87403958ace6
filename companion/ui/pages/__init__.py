"""The screens that only the app has. Like the presenter's own, they are described in blocks."""
