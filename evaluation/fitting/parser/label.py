"""Has a spaCy model parse sentences: python label.py MODEL < text.tsv > trees.jsonl

Of the sentences in which no expression may stand, one in three is kept.
"""

import json
import sys

import spacy


def quantize(nlp):
    """A transformer is about twice as fast on a processor with 8-bit weights."""
    import torch
    from torch.ao.quantization import per_channel_dynamic_qconfig, quantize_dynamic

    for layer in nlp.get_pipe("transformer").model.walk():
        for shim in layer.shims:
            quantize_dynamic(shim._model, {torch.nn.Linear: per_channel_dynamic_qconfig}, inplace=True)


nlp = spacy.load(sys.argv[1], exclude=["ner", "lemmatizer"])
if nlp.has_pipe("transformer"):
    quantize(nlp)

rows = [line.rstrip("\n").split("\t") for line in sys.stdin]
kept = [(" ".join(text.split()), links) for number, (text, links) in enumerate(rows) if links or number % 3 == 0]
for doc, links in nlp.pipe(kept, as_tuples=True, batch_size=16 if nlp.has_pipe("transformer") else 128):
    at = {token.idx: token.i for token in doc}
    pairs = [[at.get(int(offset)) for offset in link.split(":")] for link in links.split()]
    tree = {
        "text": doc.text,
        "offsets": list(at),
        "words": [token.text for token in doc],
        "tags": [token.pos_ for token in doc],
        "relations": [token.dep_ for token in doc],
        "heads": [token.head.i for token in doc],
        "links": [pair for pair in pairs if None not in pair],
    }
    print(json.dumps(tree))
