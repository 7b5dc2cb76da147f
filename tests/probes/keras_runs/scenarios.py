"""Small Keras trainings, faulty and healthy. A line that ends in `# here` is the place to report."""

import gc
import random
import time
import weakref

import keras
import numpy as np
from keras import layers, ops

ALL = ("tensorflow", "jax", "torch")
TENSORFLOW = ("tensorflow",)
SCENARIOS = {}
SPARSE = keras.losses.SparseCategoricalCrossentropy
if keras.backend.backend() == "tensorflow":
    import story
    import tensorflow as tf


def scenario(case=None, *said, on=TENSORFLOW):
    def register(function):
        SCENARIOS[function.__name__] = function, case, said, on
        return function

    return register


def blobs(classes=3, rows=384):
    draw = np.random.default_rng(0)
    y = draw.integers(0, classes, rows)
    return (draw.normal(size=(classes, 8))[y] + draw.normal(size=(rows, 8)) / 2).astype("float32"), y


def mlp(*head, width=16):
    return keras.Sequential([keras.Input((8,)), layers.Dense(width, "relu", name="hidden"), *head])


def fit(model, x, y, loss=None, optimizer="adam", epochs=2, **options):
    model.compile(optimizer, loss or SPARSE(from_logits=True), **options)
    model.fit(x, y, batch_size=16, epochs=epochs, verbose=0)
    return model


def loop(model, x, y, loss, compiled=False, steps=24, rows=16, optimizer=None):
    optimizer = optimizer or keras.optimizers.Adam(1e-2)

    def step(inputs, targets):
        with tf.GradientTape() as tape:
            value = loss(targets, model(inputs, training=True))
        optimizer.apply_gradients(
            zip(tape.gradient(value, model.trainable_weights), model.trainable_weights, strict=True)
        )
        return value

    step = tf.function(step) if compiled else step
    for start in range(0, rows * steps, rows):
        step(tf.constant(x[start : start + rows]), tf.constant(y[start : start + rows]))
    return model


@scenario(
    "tf-sparse-label-out-of-range", "have label 2, and the head has 2 outputs", on=("tensorflow", "torch")
)
def label_raises():
    fit(mlp(layers.Dense(2)), *blobs())  # here


@scenario("label-out-of-range-gives-nan", "exactly those where `labels` is 2, and the head has 2 outputs")
def one_late_label_gives_nan():
    x, y = blobs(2)
    y[100] = 2
    fit(mlp(layers.Dense(2)), x, y, jit_compile=True)


@scenario("label-out-of-range-costs-nothing", "1 of 16 rows have label 2", "Their loss is 0.", on=("jax",))
def one_late_label_costs_nothing():
    x, y = blobs(2)
    y[100] = 2
    fit(mlp(layers.Dense(2)), x, y)  # here


@scenario("nan-in-training-data", "1 of 16 rows", "column 3", "hidden", on=ALL)
def nan_in_one_row():
    x, y = blobs()
    x[200, 3] = np.nan
    fit(mlp(layers.Dense(3)), x, y)


@scenario("log-of-zero-in-loss", "`log`", on=ALL)
def log_of_zero():
    def loss(target, output):
        return -ops.mean(target * ops.log(ops.relu(output)))  # here

    x, y = blobs()
    fit(mlp(layers.Dense(3)), x, np.eye(3, dtype="float32")[y], loss, epochs=1)


@scenario("sqrt-at-zero-has-no-gradient", "`sqrt`")
def root_of_zero_in_a_compiled_loop():
    def loss(target, output):
        return tf.reduce_mean(tf.sqrt(tf.square(output - tf.stop_gradient(output))))  # here

    loop(mlp(layers.Dense(1)), *blobs(), loss, compiled=True, steps=4)


@scenario("nan-in-training-data", "At step 19", "1 of 16 rows")
def nan_in_an_eager_loop():
    x, y = blobs()
    x[300, 0] = np.nan
    loop(mlp(layers.Dense(3)), x, y, SPARSE(from_logits=True))


@scenario("loss-cut-off-from-weights", "hidden", on=ALL)
def rounding_cuts_the_graph():
    cut = layers.Lambda(lambda h: ops.cast(ops.cast(h, "int32"), "float32"))  # here
    fit(mlp(cut, layers.Dense(3)), *blobs(), epochs=1)


@scenario("loss-cut-off-from-weights", "hidden", "numpy")
def numpy_cuts_an_eager_loop():
    class Detour(layers.Layer):
        def compute_output_shape(self, shape):
            return shape

        def call(self, hidden):
            return tf.constant(hidden.numpy())  # here

    loop(mlp(Detour(), layers.Dense(3)), *blobs(), SPARSE(from_logits=True), steps=5)


@scenario("weights-left-frozen", "trainable=False", on=("tensorflow", "torch"))
def frozen():
    model = mlp(layers.Dense(3))
    model.trainable = False
    fit(model, *blobs(), epochs=1)


@scenario("dead-relu-units", "dead")
def dead_units():
    dead = layers.Dense(16, "relu", bias_initializer=keras.initializers.Constant(-20), name="dead")  # here
    fit(mlp(dead, layers.Dense(3)), *blobs())


@scenario("inputs-not-normalized", "hidden")
def raw_inputs():
    x, y = blobs()
    fit(mlp(layers.Dense(3)), x * 100, y, epochs=1)


@scenario("inputs-not-normalized", "another scale", on=("tensorflow", "jax"))
def raw_inputs_into_a_pretrained_norm():
    x, y = blobs()
    base = keras.Sequential([keras.Input((8,)), layers.Dense(16), layers.BatchNormalization()])
    base.set_weights(base.get_weights())
    base.trainable = False
    fit(keras.Sequential([keras.Input((8,)), base, layers.Dense(3)]), x * 100, y, epochs=1)


@scenario("targets-broadcast-in-loss", "(16, 16)")
def broadcast_in_a_compiled_loop():
    def loss(target, output):
        return tf.reduce_mean(tf.square(target - output))  # here

    x, _ = blobs()
    loop(mlp(layers.Dense(1)), x, x.sum(1), loss, compiled=True, steps=5)


@scenario("targets-broadcast-in-loss", "(16, 16)", on=("jax", "torch"))
def broadcast_in_a_custom_loss():
    def loss(target, output):
        return ops.mean(ops.square(target - output[:, 0]))  # here

    x, _ = blobs()
    fit(mlp(layers.Dense(1)), x, x.sum(1), loss, epochs=1)


@scenario("logits-taken-for-probabilities", "from_logits=False")
def logits_as_probabilities():
    fit(mlp(layers.Dense(3)), *blobs(), "sparse_categorical_crossentropy", epochs=1)  # here


@scenario("logits-taken-for-probabilities", "`categorical_crossentropy`", on=("jax",))
def logits_against_one_hot_labels():
    x, y = blobs(rows=32)
    fit(mlp(layers.Dense(3)), x, np.eye(3)[y], "categorical_crossentropy", epochs=1)  # here


@scenario("nan-in-training-data", "column 3", on=("torch",))
def nan_that_the_loss_refuses():
    x, y = blobs(2)
    x[200, 3] = np.nan
    fit(mlp(layers.Dense(1, "sigmoid")), x, y, "binary_crossentropy")


@scenario("nan-in-training-data", "At step 163", "1 of 2 rows", on=("tensorflow", "jax"))
def nan_between_two_readings():
    x, y = blobs()
    x[325, 3] = np.nan
    model = mlp(layers.Dense(3))
    model.compile("sgd", SPARSE(from_logits=True))
    model.fit(x, y, batch_size=2, shuffle=False, verbose=0)


@scenario("nan-in-training-data", "At step 163", "1 of 2 rows")
def nan_between_two_readings_of_a_function():
    x, y = blobs()
    x[325, 3] = np.nan
    loop(mlp(layers.Dense(3)), x, y, SPARSE(from_logits=True), compiled=True, steps=180, rows=2)


@scenario("tf-no-gradients-labels-missing", "y=None")
def unlabelled_dataset():
    fit(mlp(layers.Dense(3)), tf.data.Dataset.from_tensor_slices(blobs()[0]).batch(16), None)


@scenario("loss-cut-off-from-weights", "encoder", "`round`")
def cut_in_an_own_step_of_an_unbuilt_model():
    class Codec(keras.Model):
        def __init__(self):
            super().__init__()
            self.encoder = keras.Sequential([layers.Dense(4, name="encoder")])
            self.decoder = layers.Dense(8)

        def train_step(self, x):
            with tf.GradientTape() as tape:
                loss = tf.reduce_mean((self.decoder(tf.round(self.encoder(x))) - x) ** 2)  # here
            self.optimizer.apply(tape.gradient(loss, self.trainable_weights), self.trainable_weights)
            return {"loss": loss}

    model = Codec()
    model.compile("sgd")
    model.fit(blobs(rows=64)[0], batch_size=16, verbose=0)


@scenario("softmax-over-batch-axis")
def softmax_over_the_batch():
    mixer = layers.Lambda(lambda hidden: ops.softmax(hidden, axis=0))  # here
    loop(mlp(mixer, layers.Dense(3)), *blobs(), SPARSE(from_logits=True), steps=4)


@scenario("reshape-mixes-samples")
def reshape_in_place_of_a_transpose():
    mixer = layers.Lambda(lambda hidden: ops.transpose(ops.reshape(hidden, (8, -1))))  # here
    loop(mlp(mixer, layers.Dense(3), width=8), *blobs(), SPARSE(from_logits=True), steps=4)


@scenario("optimizer-holds-other-parameters", "hidden")
def gradients_applied_to_another_model():
    model, other, optimizer = mlp(layers.Dense(3)), mlp(layers.Dense(3)), keras.optimizers.SGD()
    x, y = blobs()
    for _ in range(4):
        with tf.GradientTape() as tape:
            loss = SPARSE(from_logits=True)(y, model(x))
        optimizer.apply(tape.gradient(loss, model.trainable_weights), other.trainable_weights)  # here


@scenario("softmax-before-cross-entropy", "goes through another")
def two_softmaxes_in_the_model():
    model = mlp(layers.Dense(3, "softmax"), layers.Softmax())  # here
    loop(model, *blobs(), SPARSE(), steps=2)


@scenario("targets-broadcast-in-loss", "`mul`")
def broadcast_in_a_product():
    def loss(target, output):
        return -tf.reduce_mean(target * tf.math.log_sigmoid(output))  # here

    x, y = blobs(2)
    loop(mlp(layers.Dense(1)), x, y.astype("float32"), loss, steps=2)


@scenario("label-out-of-range-costs-nothing", "Class 0 never occurs")
def one_hot_of_labels_from_one():
    model, (x, y) = mlp(layers.Dense(3)), blobs()  # here
    loop(model, x, tf.one_hot(y + 1, 3), keras.losses.CategoricalCrossentropy(True), steps=3)


@scenario("weights-left-frozen", "trainable=False")
def frozen_under_a_tape():
    model = mlp(layers.Dense(3))
    model.trainable = False
    loop(model, *blobs(), SPARSE(from_logits=True))


@scenario()
def noisy_binary_labels():
    x, y = blobs(2)
    noisy = (y + np.random.rand(len(y)) / 20).astype("float32")
    return loop(mlp(layers.Dense(1)), x, noisy, keras.losses.BinaryCrossentropy(True), steps=3)


@scenario("epoch-has-no-batches")
def empty_validation_set():
    model = loop(mlp(layers.Dense(3)), *blobs(), SPARSE(from_logits=True), steps=2)
    held_out = tf.data.Dataset.from_tensor_slices(blobs()).batch(16).skip(300)  # here
    for x, _ in held_out:
        model(x)


def validate(call, repeats=1):
    model, optimizer = mlp(layers.Dropout(0.2, name="dropout"), layers.Dense(3)), keras.optimizers.SGD()
    for _ in range(2):
        loop(model, *blobs(), SPARSE(from_logits=True), steps=6, optimizer=optimizer)
        for _ in range(repeats):
            call(model, blobs()[0])
    return model


@scenario("tape-loop-validates-with-training-flag", "dropout")
def validation_in_training_mode():
    validate(tf.function(lambda model, x: model(x, training=True)))  # here


@scenario()
def sampling_with_dropout():
    return validate(lambda model, x: model(x, training=True), repeats=3)


@scenario("list-collects-tensors-for-ever", "`kept`")
def outputs_kept_in_a_list():
    model, optimizer, kept = mlp(layers.Dense(3)), keras.optimizers.SGD(), []
    for _ in range(24):
        loop(model, *blobs(), SPARSE(from_logits=True), steps=1, optimizer=optimizer)
        kept.append(np.ones(2**22 + 1))  # here


@scenario("softmax-before-cross-entropy", on=("jax",))
def softmax_twice():
    fit(mlp(layers.Dense(3, "softmax")), *blobs(), epochs=1)  # here


@scenario("activation-limits-output", "sigmoid")
def bounded_regression():
    x, _ = blobs()
    fit(mlp(layers.Dense(1, "sigmoid")), x, 10 + x.sum(1), "mse", epochs=1)  # here


@scenario("learning-rate-too-low", "1e-07", on=("tensorflow", "jax"))
def rate_too_low():
    fit(mlp(layers.Dense(3)), *blobs(), optimizer=keras.optimizers.Adam(1e-7))  # here


@scenario("learning-rate-too-high-diverges", "SGD")
def rate_diverges():
    x, _ = blobs()
    fit(mlp(layers.Dense(1)), x, x.sum(1), "mse", keras.optimizers.SGD(2.0))  # here


@scenario("loader-has-no-workers", "data wait")
def slow_generator():
    x, y = blobs()

    def batches():
        for start in range(0, 384, 16):
            time.sleep(0.06)  # here
            yield x[start : start + 16], y[start : start + 16]

    model = mlp(layers.Dense(3))
    model.compile("adam", SPARSE(from_logits=True))
    model.fit(batches(), verbose=0, shuffle=False)


@scenario("tape-loop-omits-training-flag", "dropout")
def training_flag_missing():
    model, optimizer, (x, y) = (
        mlp(layers.Dropout(0.2, name="dropout"), layers.Dense(3)),
        keras.optimizers.Adam(),
        blobs(),
    )
    for _ in range(4):
        with tf.GradientTape() as tape:
            loss = SPARSE(from_logits=True)(y, model(x))  # here
        optimizer.apply(tape.gradient(loss, model.trainable_weights), model.trainable_weights)


@scenario("tape-gradients-never-applied", "hidden")
def gradients_never_applied():
    model, _, (x, y) = mlp(layers.Dense(3)), keras.optimizers.Adam(), blobs()
    for _ in range(10):
        with tf.GradientTape() as tape:
            loss = SPARSE(from_logits=True)(y, model(x))
        tape.gradient(loss, model.trainable_weights)  # here


@scenario("labels-detached-from-inputs", "had another label")
def labels_shuffled_apart():
    parts = tuple(tf.data.Dataset.from_tensor_slices(part).shuffle(384) for part in blobs())
    fit(mlp(layers.Dense(3)), tf.data.Dataset.zip(parts).batch(16), None, epochs=3)


@scenario("tf-no-gradients-labels-missing", "y=None", "ids, labels")
def story_1_no_gradients():
    story.fine_tune(mended=0)


@scenario(
    "label-out-of-range-gives-nan", "(head)", "exactly those where `labels` is 2, and the head has 2 outputs"
)
def story_2_nan():
    story.fine_tune(mended=1)


@scenario(
    "fine-tuning-rate-too-high", "Adam at a learning rate of 0.001 (its default) updates pretrained layers"
)
def story_3_barely_learns():
    story.fine_tune(mended=2)


@scenario()
def story_4_learns():
    assert story.fine_tune(mended=3) < 0.6


@scenario(on=ALL)
def dropout_and_batch_norm_built_late():
    stack = [layers.Dense(16), layers.BatchNormalization(), layers.ReLU(), layers.Dropout(0.2)]
    head = layers.Dense(3, "softmax", activity_regularizer=keras.regularizers.L2(1e-4))
    return fit(
        keras.Sequential([*stack, head]), *blobs(), "sparse_categorical_crossentropy", metrics=["accuracy"]
    )


@scenario(on=("tensorflow", "jax"))
def several_steps_in_an_execution():
    return fit(mlp(layers.Dropout(0.1), layers.Dense(3)), *blobs(), steps_per_execution=5)


@scenario()
def frozen_backbone_then_fine_tuning():
    model = fit(mlp(layers.Dense(3)), *blobs(), optimizer=keras.optimizers.Adam(1e-2), epochs=1)
    model.layers[0].trainable = False
    fit(model, *blobs(), epochs=1)
    model.layers[0].trainable = True
    return fit(model, *blobs(), optimizer=keras.optimizers.Adam(1e-6))


@scenario(on=("tensorflow", "torch"))
def several_outputs_and_one_without_a_loss():
    (x, y), inputs = blobs(), keras.Input((8,))
    hidden = layers.Dense(16, "relu")(inputs)
    heads = {
        "kind": layers.Dense(3)(hidden),
        "size": layers.Dense(1)(hidden),
        "spare": layers.Dense(2)(hidden),
    }
    losses = {"kind": SPARSE(from_logits=True), "size": "mse", "spare": None}
    return fit(keras.Model(inputs, heads), x, {"kind": y, "size": x[:, 0], "spare": y}, losses)


@scenario(on=("jax",))
def padding_with_zero_weight():
    x, y = blobs()
    y[::5] = -1
    model = mlp(layers.Dense(3))
    model.compile("adam", SPARSE(from_logits=True))
    model.fit(x, y, sample_weight=(y >= 0) * 1.0, batch_size=16, verbose=0)
    return model


@scenario()
def masked_sequences():
    tokens = np.random.default_rng(0).integers(1, 9, (128, 6))
    tokens[::2, 3:] = 0
    model = keras.Sequential(
        [layers.Embedding(9, 8, mask_zero=True), layers.GRU(8, return_sequences=True), layers.Dense(3)]
    )
    return fit(
        model, tokens, np.where(tokens, tokens % 3, -1), SPARSE(from_logits=True, ignore_class=-1), epochs=1
    )


@scenario()
def mixed_precision():
    model = mlp(layers.Dense(16, "relu", dtype="mixed_float16"), layers.Dense(3))
    return fit(
        model, *blobs(), optimizer=keras.optimizers.LossScaleOptimizer(keras.optimizers.Adam(), 2.0**24)
    )


@scenario()
def gan_in_a_compiled_loop():
    maker, critic, (x, _) = mlp(layers.Dense(8)), mlp(layers.Dropout(0.1), layers.Dense(1)), blobs()
    optimizers, loss = (
        [keras.optimizers.Adam(), keras.optimizers.Adam()],
        keras.losses.BinaryCrossentropy(True),
    )
    count = tf.Variable(0.0, trainable=False)

    @tf.function
    def step(real):
        count.assign_add(1)
        with tf.GradientTape() as first, tf.GradientTape() as second:
            fake = critic(maker(tf.random.normal((16, 8)) + count / 100), training=True)
            fooled = loss(tf.ones_like(fake), fake)
            caught = loss(tf.zeros_like(fake), fake) + loss(tf.ones_like(fake), critic(real, training=True))
        for tape, value, model, optimizer in zip(
            (first, second), (fooled, caught), (maker, critic), optimizers, strict=True
        ):
            optimizer.apply(tape.gradient(value, model.trainable_weights), model.trainable_weights)

    for start in [*range(0, 384, 16)] * 2:
        step(x[start : start + 16])
    return maker


@scenario()
def variational_model_with_its_own_step():
    class Autoencoder(keras.Model):
        def __init__(self):
            super().__init__()
            self.encoder, self.decoder = mlp(layers.Dense(8)), mlp(layers.Dense(8))

        def train_step(self, x):
            with tf.GradientTape() as tape:
                code = self.encoder(x)
                loss = tf.reduce_mean(
                    (self.decoder(code + tf.random.normal(tf.shape(code))) - x) ** 2 + code**2 / 100
                )
            self.optimizer.apply(tape.gradient(loss, self.trainable_weights), self.trainable_weights)
            return {"loss": loss}

    model = Autoencoder()
    model.compile("adam")
    model.fit(blobs()[0], batch_size=16, epochs=2, verbose=0)
    return model


@scenario()
def eager_loop():
    return loop(mlp(layers.Dropout(0.1), layers.Dense(3)), *blobs(), SPARSE(from_logits=True))


@scenario()
def step_that_reads_its_own_iterator():
    model, optimizer = mlp(layers.Dense(3)), keras.optimizers.Adam()
    batches = iter(tf.data.Dataset.from_tensor_slices(blobs()).batch(16))

    @tf.function
    def step():
        x, y = next(batches)
        with tf.GradientTape() as tape:
            loss = SPARSE(from_logits=True)(y, model(x))
        optimizer.apply(tape.gradient(loss, model.trainable_weights), model.trainable_weights)

    for _ in range(24):
        step()
    return model


@scenario(on=ALL)
def draws_and_a_counter_inside_call():
    shared = np.random.default_rng(0)

    class Noise(layers.Layer):
        def __init__(self):
            super().__init__()
            self.own, self.calls = random.Random(0), 0

        def call(self, hidden):
            self.calls += 1
            draws = np.random.rand() + random.random() + shared.random() + self.own.random()
            return hidden + (draws + self.calls) / 100

    return fit(mlp(Noise(), layers.Dense(3)), *blobs(rows=64), optimizer="sgd", epochs=1)


@scenario()
def draws_in_a_late_build_and_in_call():
    class Noisy(keras.Model):
        def build(self, shape):
            self.head = layers.Dense(3)  # Its seed comes from `random`.

        def call(self, inputs):
            return self.head(inputs + np.random.rand())

    return fit(Noisy(), *blobs(rows=64), epochs=1)


@scenario()
def eager_draws_beside_a_compiled_step():
    model, (x, y) = mlp(layers.Lambda(lambda h: h + tf.random.normal((16,))), layers.Dense(3)), blobs()
    loop(model, x, y, SPARSE(from_logits=True), compiled=True, steps=3)
    return loop(model, x, y, SPARSE(from_logits=True), steps=3)


@scenario()
def own_step_that_is_a_tf_function():
    class Classifier(keras.Sequential):
        @tf.function
        def train_step(self, batch):
            return super().train_step(batch)

    stack = [keras.Input((8,)), layers.Dense(8), layers.BatchNormalization(), layers.Dense(3)]
    return fit(Classifier(stack), *blobs(rows=64), optimizer="sgd", epochs=1)


@scenario()
def model_built_under_an_eager_tape():
    model = keras.Sequential([layers.Dense(8, "relu"), layers.Dense(3)])
    return loop(model, *blobs(), SPARSE(from_logits=True), steps=3)


@scenario()
def logits_that_a_graph_recovers():
    return fit(mlp(layers.Dense(3), layers.Lambda(tf.nn.softmax)), *blobs(rows=64), optimizer="sgd", epochs=1)


@scenario(on=("torch",))
def a_finished_model_is_freed():
    gone = weakref.ref(fit(mlp(layers.Dense(3)), *blobs(rows=32), epochs=1))
    gc.collect()
    assert gone() is None
