"""`rulec publish`: the browser table as a static site, with its Python running in the page."""
