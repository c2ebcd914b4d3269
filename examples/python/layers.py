"""The dimension at each layer of a network: python layers.py [SENTENCES]

It passes sentences of Python's documentation through all-MiniLM-L6-v2, and needs torch,
transformers and matplotlib.
"""

import re
import sys
from pydoc_data.topics import topics

import matplotlib.pyplot as plt
import torch
from transformers import AutoModel, AutoTokenizer

import graphdim as gd

text = " ".join(" ".join(topics.values()).split())
sentences = sorted({s for s in re.split(r"(?<=\.) ", text) if 40 < len(s) < 200})
sentences = sentences[: int(sys.argv[1]) if len(sys.argv) > 1 else None]

name = "sentence-transformers/all-MiniLM-L6-v2"
tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)
batches = []
for start in range(0, len(sentences), 64):
    tokens = tokenizer(sentences[start : start + 64], padding=True, return_tensors="pt")
    with torch.no_grad():
        states = torch.stack(model(**tokens, output_hidden_states=True).hidden_states)
    mask = tokens["attention_mask"][..., None]
    batches.append((states * mask).sum(2) / mask.sum(1))  # the mean over tokens
hidden = torch.cat(batches, dim=1)  # (layers, sentences, hidden)

profile = gd.estimate_stack(hidden, ["auto", "twonn"], axis=0)
print(profile)
profile.plot()
plt.savefig("layers.png")
