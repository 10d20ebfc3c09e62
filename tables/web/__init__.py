"""HTTP: the pages, their forms and middleware, and the template environment."""
