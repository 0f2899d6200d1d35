"""The page that a host serves to browsers.

Each tab is a guest's session that runs here, on the host. Its screens draw the model as HTML, and
the parts that changed go over a WebSocket to a script that knows no rule.
"""
