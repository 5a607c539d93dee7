"""Trains the parser's network.

python train.py learn TREES NETWORK                   from scratch, on the first teacher's trees
python train.py doubts TREES NETWORK > doubts.tsv     the sentences to ask the second teacher about
python train.py tune TREES NETWORK HARD DEV OUT       goes on with the second teacher's trees and the labelled set

With --check, tune leaves out half of DEV, reports on that half and writes nothing.
"""

import random
import sys
import zlib
from collections import Counter

import torch
from torch.nn import functional as F

from batches import GIVEN, UNKNOWN, batches, inputs, lines, read, stacked
from network import EMBEDDING, TAGS, VERBAL, Muon, Network

EPOCHS, TUNING_EPOCHS = 5, 4
BATCH_WORDS = 2400
DOUBTFUL_WORDS = 330_000
ABOUT = (
    "Trained by evaluation/fitting/parser on NLTK's text, as parsed by spaCy's English models (MIT), "
    "and on labels read from the trees of UD English-EWT (CC BY-SA 4.0)."
)
ARC_WEIGHTS = torch.tensor([{"PUNCT": 0.05, "ADP": 2.0, "DET": 0.5}.get(tag, 1.0) for tag in TAGS])


def new_network(path):
    """Words start from the main components of spaCy's word vectors."""
    import spacy

    counts = Counter(feature for line in lines(path) for word in line["features"] for feature in word)
    kept = [name for name, count in counts.most_common() if count >= (5 if name.startswith("word") else 40)]
    network = Network(UNKNOWN + GIVEN + kept)
    vocabulary = spacy.load("en_core_web_lg").vocab
    rows = [at for at, name in enumerate(network.features) if name[:5] == "word " and vocabulary.has_vector(name[5:])]
    vectors = F.normalize(torch.stack([torch.tensor(vocabulary.get_vector(network.features[at][5:])) for at in rows]))
    components = torch.linalg.svd(vectors - vectors.mean(0), full_matrices=False).U[:, :EMBEDDING]
    network.embedding.weight.data[rows] = 0.4 * components / components.std()
    return network


def linked(tree, links):
    sentence, verb, word = links.unbind(1)
    return ((tree[sentence, 2, word] == verb) & torch.isin(tree[sentence, 0, verb], torch.tensor(VERBAL))).float()


def tree_loss(network, batch, link_weight=3):
    features, links = inputs(batch)
    tree = stacked(batch, "tree")
    tags, relations, heads = tree.unbind(1)
    # Rare words are hidden more often, so that unknown ones are read by their endings. Features are in order of frequency.
    hidden = torch.rand(tags.shape) < 0.01 + 0.25 * features[..., 0] / len(network.features)
    features[..., 0][hidden] = 0
    given = (torch.rand(len(batch), 1) < 0.06) & (torch.rand(tags.shape) < 0.9)
    features[..., -1] += given * (tags + 1)
    *guesses, odds = network(features, links)
    tag, relation, head = (-guess.gather(2, right[..., None])[..., 0] for guess, right in zip(guesses, tree.unbind(1)))
    link = F.binary_cross_entropy_with_logits(odds, linked(tree, links), reduction="sum")
    return (tag + 0.5 * relation + ARC_WEIGHTS[tags] * head).sum() + link_weight * link


def best_odds(network, batch):
    """A sentence is labelled, not a link, so its best link takes the credit or blame."""
    features, links = inputs(batch)
    odds = network(features, links)[-1]
    return torch.stack([odds[links[:, 0] == at].max() for at in range(len(batch))])


def occurrence_loss(network, batch):
    wanted = torch.tensor([float(example["occurs"]) for example in batch])
    return F.binary_cross_entropy_with_logits(best_odds(network, batch), wanted, reduction="sum")


def fit(network, steps, loss_of, rate):
    matrices = [weights for name, weights in network.named_parameters() if name.startswith(("lstm.w", "query.w", "link.w"))]
    dense = [weights for name, weights in network.named_parameters() if not name.startswith("embedding")]
    optimizers = [
        Muon(matrices, rate),
        torch.optim.Adam([weights for weights in dense if not any(weights is it for it in matrices)], rate),
        torch.optim.SparseAdam(network.embedding.parameters(), rate),
    ]
    for number, step in enumerate(steps):
        (loss_of(step) / BATCH_WORDS).backward()
        torch.nn.utils.clip_grad_norm_(dense, 2)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = rate * min((number + 1) / 50, 1 - number / len(steps))
            optimizer.step()
            optimizer.zero_grad()
        if number % 500 == 0:
            print(f"step {number} of {len(steps)}", file=sys.stderr)


def learn(trees, saved):
    network = new_network(trees)
    examples = read(trees, network.features)
    steps = [batch for _ in range(EPOCHS) for batch in batches(examples, BATCH_WORDS)]
    fit(network, steps, lambda batch: tree_loss(network, batch), 0.008)
    torch.save(network, saved)


@torch.no_grad()
def doubts(trees, saved):
    """The sentences where the network is furthest from its teacher on one of WordNet's expressions, for their length."""
    network = torch.load(saved, weights_only=False)
    examples = [it | {"links": it["links"][: it["listed"]]} for it in read(trees, network.features) if it["listed"]]
    for batch in batches(examples, 10_000):
        features, links = inputs(batch)
        errors = (network(features, links)[-1].sigmoid() - linked(stacked(batch, "tree"), links)).abs().clamp(max=0.5)
        for example, error in zip(batch, torch.zeros(len(batch)).index_add(0, links[:, 0], errors).tolist()):
            example["doubt"] = error / (len(example["features"]) + 10)
    left = DOUBTFUL_WORDS
    for example in sorted(examples, key=lambda it: -it["doubt"]):
        left -= len(example["features"])
        if left < 0:
            break
        offsets = example["offsets"]
        print(example["text"], " ".join(f"{offsets[verb]}:{offsets[word]}" for verb, word in example["links"]), sep="\t")


@torch.no_grad()
def report(network, examples):
    pairs = [
        (odds, example["occurs"])
        for batch in batches(examples, 10_000)
        for odds, example in zip(best_odds(network, batch).tolist(), batch)
    ]
    for least in (-1.5, -1, -0.5, 0, 0.5):
        right = sum(odds > least and occurs for odds, occurs in pairs)
        print(f"odds above {least}: F1 {2 * right / sum((odds > least) + occurs for odds, occurs in pairs):.4f}")


def tune(trees, saved, hard_trees, dev, out, check=False):
    network = torch.load(saved, weights_only=False)
    hard, labelled = read(hard_trees, network.features), read(dev, network.features)
    asked = {example["text"] for example in hard}
    easy = [example for example in read(trees, network.features) if example["text"] not in asked]
    held = [it for it in labelled if check and zlib.crc32(it["text"].encode()) % 2]
    labelled = [it for it in labelled if not (check and zlib.crc32(it["text"].encode()) % 2)]

    # A step has sentences of each kind, so that none is forgotten.
    hard_batches = [batch for _ in range(TUNING_EPOCHS) for batch in batches(hard, BATCH_WORDS // 2)]
    steps = list(zip(hard_batches, batches(easy, BATCH_WORDS // 2)))

    def loss_of(step):
        sample = random.sample(labelled, TUNING_EPOCHS * len(labelled) // len(steps) + 1)
        from_labels = sum(occurrence_loss(network, batch) for batch in batches(sample, BATCH_WORDS))
        return tree_loss(network, step[0], 4) + tree_loss(network, step[1], 2) + 8 * from_labels

    fit(network, steps, loss_of, 0.002)
    if check:
        report(network, held)
    else:
        network.export(out, ABOUT)


if __name__ == "__main__":
    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    {"learn": learn, "doubts": doubts, "tune": tune}[sys.argv[1]](*sys.argv[2:])
