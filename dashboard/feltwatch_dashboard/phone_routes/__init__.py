"""All that a phone can reach as the table's camera. It shares no route with the dashboard."""
