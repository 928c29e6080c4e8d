"""Django's Arabic has a decimal comma, which few of its readers use, and no date with a time."""

DATETIME_FORMAT = "j F Y، H:i"
DECIMAL_SEPARATOR = "."
THOUSAND_SEPARATOR = ","
