"""All that knows an older format. It is imported only when older data turns up."""
