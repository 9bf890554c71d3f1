"""Where a rule comes from, if that is neither the Denver page's plain words nor our ruling."""

BOOK = "Core book, via fan digests"
COMPANION = "Shadowrun Companion, via fan digests"
DENVER = "The Denver page"
