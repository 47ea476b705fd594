"""The web app: a request in, a public library call, a response out."""
