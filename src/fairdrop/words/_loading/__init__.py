"""Getting vectors and word lists in and out: file formats, downloads and the cache. None of it is in the paper."""
