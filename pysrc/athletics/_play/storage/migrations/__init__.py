"""All the code that reads older formats. It is imported only when older data turns up."""
