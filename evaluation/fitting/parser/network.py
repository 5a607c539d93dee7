"""The parser's network and its losses. english/parser runs the same network from what `export` writes."""

import base64
import json

import torch
from torch import nn
from torch.nn import functional as F

EMBEDDING, HIDDEN, LINK_HIDDEN = 64, 48, 64
STATE = 2 * HIDDEN
REACH = 15
TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
VERBAL = [TAGS.index("VERB"), TAGS.index("AUX")]
# Ours, with spaCy's relations that each stands for.
RELATIONS = {
    "other": "",
    "subject": "nsubj csubj expl",
    "passive subject": "nsubjpass csubjpass",
    "object": "dobj",
    "indirect object": "dative",
    "preposition": "prep agent",
    "object of preposition": "pobj pcomp",
    "particle": "prt",
    "adverb": "advmod npadvmod neg",
    "possessor": "poss",
    "relative clause": "relcl acl",
    "complement": "xcomp ccomp acomp oprd attr",
    "auxiliary": "aux auxpass",
    "modifier": "amod compound nummod nmod det",
    "conjunct": "conj",
}


class Network(nn.Module):
    def __init__(self, features):
        super().__init__()
        self.features = features
        self.embedding = nn.Embedding(len(features), EMBEDDING, sparse=True)
        nn.init.normal_(self.embedding.weight, std=0.1)
        self.lstm = nn.LSTM(EMBEDDING, HIDDEN, num_layers=2, bidirectional=True, batch_first=True)
        self.labels = nn.Linear(STATE, len(TAGS) + len(RELATIONS))
        # What a word looks for in its head's state, and at what distance. A word that heads itself is a root.
        self.query = nn.Linear(STATE, STATE + 2 * REACH + 2)
        self.link = nn.Linear(2 * STATE + 2 * EMBEDDING + REACH + 3, LINK_HIDDEN)
        self.odds = nn.Linear(LINK_HIDDEN, 1)

    def forward(self, features, links):
        """`features` is sentences by words by features, and a row of `links` is sentence, verb, word."""
        words = self.embedding(features).sum(2)
        states = self.lstm(words)[0]
        tags, relations = self.labels(states).split([len(TAGS), len(RELATIONS)], -1)
        tags, relations = tags.log_softmax(-1), relations.log_softmax(-1)

        query = self.query(states)
        places = torch.arange(features.shape[1])
        distance = (places[None] - places[:, None]).clamp(-REACH, REACH) + REACH
        by_distance = query[..., STATE:].gather(2, distance.expand(len(features), -1, -1))
        heads = (query[..., :STATE] @ states.transpose(1, 2) + by_distance).log_softmax(-1)

        sentence, verb, word = links.unbind(1)
        attached = heads[sentence, word, verb]
        verbal = tags[sentence, verb][:, VERBAL].logsumexp(-1)
        facts = [
            *(part[sentence, at] for part in (states, words) for at in (verb, word)),
            F.one_hot((word - verb).clamp(0, REACH), REACH + 1),
            torch.stack([attached, verbal], 1).clamp(min=-10) / 2,
        ]
        odds = self.odds(self.link(torch.cat(facts, 1)).relu())[:, 0]
        return tags, relations, heads, odds

    def export(self, path, about):
        def packed(tensor, dtype=torch.int16, scale=2048):
            bounds = torch.iinfo(dtype)
            whole = (tensor.detach() * scale).round().clamp(bounds.min, bounds.max).to(dtype)
            return base64.b64encode(whole.numpy().tobytes()).decode()

        def layer(weights, bias):
            return {"weights": packed(weights), "bias": [round(value, 4) for value in bias.tolist()]}

        layers = {name: layer(*getattr(self, name).parameters()) for name in ("labels", "query", "link", "odds")}
        for name, (inputs, recurrent, *biases) in zip(
            ("forward 1", "backward 1", "forward 2", "backward 2"), self.lstm.all_weights
        ):
            layers[name] = layer(torch.cat([inputs, recurrent], 1), sum(biases))
        with open(path, "w") as file:
            embedding = packed(self.embedding.weight, torch.int8, 32)
            named = {"tags": TAGS, "relations": list(RELATIONS), "features": self.features}
            json.dump({"about": about, **named, "embedding": embedding, "layers": layers}, file)


class Muon(torch.optim.Optimizer):
    """Momentum whose steps are made orthogonal. torch's own works in bfloat16, which most processors do slowly."""

    def __init__(self, parameters, lr):
        super().__init__(parameters, {"lr": lr})

    @torch.no_grad()
    def step(self):
        (group,) = self.param_groups
        for weights in group["params"]:
            if weights.grad is None:
                continue
            momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights))
            step = weights.grad.lerp(momentum.lerp_(weights.grad, 0.08), 0.92)
            tall = step.shape[0] > step.shape[1]
            step = (step.T if tall else step) / (step.norm() + 1e-7)
            for _ in range(4):
                square = step @ step.T
                step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
            weights.mul_(1 - 0.05 * group["lr"])
            weights.add_(step.T if tall else step, alpha=-group["lr"] * 0.2 * max(weights.shape) ** 0.5)
