"""Android's side of each device function, through pyjnius. Nothing here is imported on another platform.

Java holds only a bare pointer to a Python listener, so every listener here lives as long as the process.
"""
