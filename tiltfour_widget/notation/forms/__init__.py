"""One reader for each form of text. `reader.FORMS` lists them in the order that they are tried."""
