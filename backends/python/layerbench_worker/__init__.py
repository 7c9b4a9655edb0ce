"""What all of LayerBench's Python workers share. It imports no framework: a worker brings its own as a `Backend`.

Libraries read their settings when they are imported, and the settings arrive with `hello`. So `service`, and whatever
it imports at its top, uses the standard library alone.
"""
