"""The shapes of everything that pages are sent and that `audit` prints. The scripts' types are made from them."""
