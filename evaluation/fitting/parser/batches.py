"""Reads the output of examples.ts, and groups sentences of one length so that nothing is padded."""

import json
import random
from collections import defaultdict

import numpy as np
import torch

from network import RELATIONS, TAGS

RELATION_IDS = {theirs: at for at, names in enumerate(RELATIONS.values()) for theirs in names.split()}
# The first features. "given" is a tag that a corpus file brings along.
UNKNOWN = ["unknown word", "unknown ending", "unknown tail", "unknown shape"]
GIVEN = ["given nothing"] + [f"given {tag}" for tag in TAGS]


def lines(path):
    with open(path) as file:
        yield from map(json.loads, file)


def read(path, features):
    ids = {feature: at for at, feature in enumerate(features)}
    examples = []
    for line in lines(path):
        rows = [[ids.get(feature, slot) for slot, feature in enumerate(word)] for word in line.pop("features")]
        line["features"] = np.array(rows, dtype=np.int32)
        if "tags" in line:
            tags = [TAGS.index(tag if tag in TAGS else "X") for tag in line.pop("tags")]
            relations = [RELATION_IDS.get(relation, 0) for relation in line.pop("relations")]
            line["tree"] = np.array([tags, relations, line.pop("heads")], dtype=np.int16)
        if rows and (line["links"] or "tree" in line):
            examples.append(line)
    return examples


def batches(examples, words):
    by_length = defaultdict(list)
    for example in random.sample(examples, len(examples)):
        by_length[len(example["features"])].append(example)
    groups = []
    for length, same in by_length.items():
        parts = -(-len(same) * length // words)
        groups += [same[part::parts] for part in range(min(parts, len(same)))]
    return random.sample(groups, len(groups))


def stacked(batch, key):
    return torch.from_numpy(np.stack([example[key] for example in batch])).long()


def inputs(batch):
    features = stacked(batch, "features")
    links = [[at, *link] for at, example in enumerate(batch) for link in example["links"]]
    no_tags = torch.full((*features.shape[:2], 1), len(UNKNOWN))
    return torch.cat([features, no_tags], 2), torch.tensor(links, dtype=torch.long).view(-1, 3)
