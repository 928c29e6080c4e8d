"""The site as a whole: settings, routes, the ASGI application and the `mazesite` command."""
