"""Serving the tutor: by Voilà, JupyterLab, a class's room or a static site."""
