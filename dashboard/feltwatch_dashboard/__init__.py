"""The Flask app. It decides nothing."""
