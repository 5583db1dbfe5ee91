"""The data types that one stage of a build hands to the next."""
