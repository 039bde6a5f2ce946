"""The report as one web page, for `storylint analyze --format html`."""
