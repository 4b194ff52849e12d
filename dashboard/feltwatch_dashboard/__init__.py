"""The Flask app: who may do what, the routes and the pages. Rulings and money are worked out below it."""
