"""`nbgames --site`: a static JupyterLite site, on which pupils install nothing."""
