"""What all of LayerBench's Python workers share. A worker brings its own framework as a `Backend`.

Libraries read their settings when they are imported, and the settings arrive with `hello`. So `service`, and whatever
it imports at its top, uses the standard library alone.
"""
