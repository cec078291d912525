from kit.reading.documents import Source


def table(source, **options):
    return Source(source, **options).whole().table


def texts(source, **options):
    return table(source, **options)["text"].to_pylist()


def saved(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode("utf-8") if isinstance(content, str) else content)
    return path
