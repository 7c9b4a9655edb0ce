"""Real Keras, for keras_models_test: `write FOLDER NAME...` saves models, and `verify FOLDER NAME...` holds the
artifacts in FOLDER/NAME to what the model itself computes on their tensors."""

import os
import sys
from pathlib import Path

os.environ["KERAS_BACKEND"] = "torch"

import keras
import numpy as np
from keras import layers


def nested():
    """With a shared layer, nested models of both kinds, arithmetic, and several inputs and outputs."""
    x = keras.Input((5, 6))
    inner = keras.Model(x, {"y": layers.Dense(6, activation="gelu")(x), "x": layers.LayerNormalization()(x)})
    stack = keras.Sequential([layers.Bidirectional(layers.GRU(3)), layers.Dropout(0.3), layers.Dense(4)])
    first, second = keras.Input((5, 6)), keras.Input((5,), dtype="int32")
    both = inner(first)
    a, b, c = both["y"], both["x"], inner(layers.Embedding(11, 6)(second))["y"]
    attended = layers.MultiHeadAttention(2, 3)(a * 0.5 + b, c, use_causal_mask=True)
    return keras.Model([first, second], [stack(attended), stack(c) + 1.0, inner(b)["x"]])


def siblings():
    """Two nested models share a layer."""
    x, shared = keras.Input((5,)), layers.Dense(5)
    return keras.Model(x, keras.Sequential([shared, layers.ReLU()])(keras.Sequential([layers.ELU(), shared])(x)))


def tuned() -> keras.Model:
    """A base that is frozen and then thawed in part, frozen wrappers, and a random layer inside a wrapper."""
    x = keras.Input((5, 6))
    base = keras.Model(x, layers.Dense(7)(layers.BatchNormalization()(layers.Dense(4)(x))))
    base.trainable = False
    base.layers[-1].trainable = True
    wrappers = [layers.TimeDistributed(layers.Dense(2)), layers.Bidirectional(layers.GRU(3))]
    for wrapper in wrappers:
        wrapper.trainable = False
    dropout = layers.TimeDistributed(layers.Dropout(0.2))
    return keras.Sequential([keras.Input((5, 6)), base, dropout, *wrappers, layers.Dense(1)])


def small():
    return keras.Sequential(
        [
            keras.Input((6, 6, 2)),
            layers.Rescaling(0.5),
            layers.Normalization(),
            layers.Conv2D(4, 3, activation="tanh"),
            layers.Flatten(),
            layers.Dense(1, activation="sigmoid"),
        ]
    )


def bert_encoder_block():
    x = keras.Input((128, 768))
    y = layers.LayerNormalization(epsilon=1e-12)(layers.Add()([x, layers.MultiHeadAttention(12, 64)(x, x)]))
    z = layers.Dense(768)(layers.Dense(3072, activation="gelu")(y))
    return keras.Model(x, layers.LayerNormalization(epsilon=1e-12)(layers.Add()([y, z])))


def build(name):
    own = {
        "nested": nested,
        "siblings": siblings,
        "small": small,
        "tuned": tuned,
        "BertEncoderBlock": bert_encoder_block,
    }
    return own[name]() if name in own else getattr(keras.applications, name)(weights=None)


def tensors(folder):
    return [np.load(folder / f"{number}.npy") for number in range(len(list(folder.glob("*.npy"))))]


def loaded(name, case):
    model = build(name)
    for weight, stored in zip(model.weights, tensors(case / "weights"), strict=True):
        weight.assign(stored.astype(weight.dtype))
    for layer in model.layers:
        if isinstance(layer, layers.Normalization):
            layer.finalize_state()
    return model


def verify(folder, name):
    (case,) = (folder / name).glob("*-forward-f32")
    inputs = tensors(case / "inputs")
    theirs = keras.tree.flatten(loaded(name, case)(inputs if len(inputs) > 1 else inputs[0]))
    for outputs in case.glob("*/outputs"):
        for ours, right in zip(tensors(outputs), map(keras.ops.convert_to_numpy, theirs), strict=True):
            print(name, outputs.parent.name, np.linalg.norm(ours - right) / np.linalg.norm(right))


def losses(folder, name):
    """Of Keras's own training loop, in its 1st and its 50th step."""
    (case,) = (folder / name).glob("*-train-f32")
    model = loaded(name, case)
    model.compile("adam", "binary_crossentropy")
    x, target = tensors(case / "inputs")
    history = model.fit(x, target, batch_size=len(x), epochs=50, shuffle=False, verbose=0).history["loss"]
    print(history[0], history[-1])


def write(folder, name):
    model = build(name)
    if name in ("nested", "siblings"):
        model.save(folder / f"{name}.keras")
    (folder / f"{name}.json").write_text(model.to_json())
    (folder / f"{name}.trained").write_text(
        " ".join("x".join(map(str, each.shape)) for each in model.trainable_weights)
    )


if __name__ == "__main__":
    for each in sys.argv[3:]:
        {"write": write, "verify": verify, "losses": losses}[sys.argv[1]](Path(sys.argv[2]), each)
