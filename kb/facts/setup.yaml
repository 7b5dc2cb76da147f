# The model, its data and its settings.

fp16:
  means: the run uses float16
  question: Which precision does it train in?
  option: float16, or mixed precision with a loss scaler
  rate: 0.2
  said:
    - fp16|amp|autocast|gradscaler
    - mixed|half precision
    - model half
  denied:
    - fp16 false

bf16:
  means: the run uses bfloat16
  question: Which precision does it train in?
  option: bfloat16
  rate: 0.15
  said:
    - bf16

task_classifier:
  means: the model is a classifier
  question: What kind of model is it?
  option: a classifier
  rate: 0.35
  said:
    - classifier|classification|mnist|cifar|cifar10|sentiment

task_regression:
  means: the model predicts numbers
  question: What kind of model is it?
  option: regression or forecasting
  rate: 0.12
  said:
    - regression|forecast|price|mse|rmse
    - time series
    - prediction .. salary|temperature|age|sales|stock
    - continuous target|value|output

task_language:
  means: the model generates text
  question: What kind of model is it?
  option: a language model that generates text
  rate: 0.2
  said:
    - llm|llama|llama2|llama3|gpt|gpt2|mistral|qwen|qwen2|gemma|sft|sfttrainer|t5|mt5|chatbot|seq2seq|translation|qlora
    - language model
    - causal lm
    - llava|phi|deepseek|chatglm|baichuan|unsloth|alpaca|vicuna

task_detection:
  means: the model is an object detector
  question: What kind of model is it?
  option: an object detector
  rate: 0.1
  said:
    - yolo|detector|rcnn|ssd|detectron2|mmdetection|retinanet|detr|ultralytics
    - object detection
    - bounding box
    - yolox|darknet|mmdet|fasterrcnn|maskrcnn|efficientdet|centernet|map50|bbox

task_segmentation:
  means: the model segments images
  question: What kind of model is it?
  option: segmentation
  rate: 0.08
  said:
    - segmentation|unet|dice|deeplab
    - u net
    - mmseg|mmsegmentation|segformer|nnunet|deeplabv3|miou

gan:
  means: the model is a GAN
  question: Is it one of these?
  option: a GAN
  rate: 0.05
  said:
    - gan|discriminator

vae:
  means: the model is a variational autoencoder
  question: Is it one of these?
  option: a variational autoencoder
  rate: 0.04
  said:
    - vae|variational|elbo

diffusion:
  means: the model is a diffusion model
  question: Is it one of these?
  option: a diffusion model
  rate: 0.05
  said:
    - diffusion|ddpm|dreambooth|sdxl|diffusers

reinforcement:
  means: it is reinforcement learning
  question: Is it one of these?
  option: reinforcement learning
  rate: 0.05
  said:
    - reinforcement|dqn|ppo|grpo|ddpg|a2c|reinforce|cartpole|agent|rl
    - policy gradient

metric_learning:
  means: the model learns embeddings from pairs
  question: Is it one of these?
  option: a Siamese or contrastive model
  rate: 0.04
  said:
    - siamese|triplet|contrastive|simclr|byol

recurrent:
  means: the model is recurrent
  question: Which of these is the model built on?
  option: an RNN, LSTM or GRU
  rate: 0.1
  said:
    - rnn|lstm|gru|recurrent|bilstm

pretrained_transformer:
  means: a pretrained transformer is being fine-tuned
  question: Which of these is the model built on?
  option: a pretrained transformer
  rate: 0.2
  said:
    - bert|distilbert|roberta|deberta|xlm|albert|vit|t5|mt5|wav2vec2|whisper
    - pretrained transformer

own_attention:
  means: the model is a transformer built from scratch
  question: Which of these is the model built on?
  option: a transformer of my own
  rate: 0.08
  said:
    - transformer .. scratch
    - multiheadattention|transformerencoder|transformerdecoder
    - custom|own attention|transformer

pretrained_cnn:
  means: a pretrained CNN is being fine-tuned
  question: Which of these is the model built on?
  option: a pretrained CNN
  rate: 0.15
  said:
    - resnet|vgg|efficientnet|mobilenet|inception|densenet|xception
    - transfer learning

lora:
  means: it trains a LoRA adapter
  question: Are you training a LoRA or another adapter?
  rate: 0.12
  said:
    - lora|qlora|peft|adapter

batch_norm:
  means: the model has batch normalization
  question: Does the model have BatchNorm layers?
  rate: 0.3
  said:
    - batchnorm
    - batch norm|normalization

multi_gpu:
  means: it runs on several GPUs
  question: Does it run on more than one GPU?
  rate: 0.25
  said:
    - ddp|distributed|distributeddataparallel|dataparallel|torchrun|fsdp|deepspeed|nccl|mirroredstrategy|rank
    - multi|multiple|several|two|2|4|8 gpu|node

multi_node:
  means: it runs on several machines
  question: Does it run on more than one machine?
  rate: 0.06
  said:
    - multi|multiple|several|two|2|4|across node|machine
    - multinode
  implies: {multi_gpu: true}

small_batch:
  means: the batch is very small
  question: Is the batch size 8 or less?
  rate: 0.12
  said:
    - batch size .. 1|2|4
    - small|tiny batch

small_data:
  means: there is little data
  question: Are there fewer than a few thousand samples?
  rate: 0.2
  said:
    - small|tiny|little dataset|data
    - few|100|200|300|500|hundred image|sample|example

seeded:
  means: the random seeds are set
  question: Do you set the random seeds?
  rate: 0.3
  said:
    - set|fix|same|manual|with|despite .. seed
    - seed everything

wrong_on_training_data:
  means: it also does badly on the training samples
  question: Evaluated the same way, does it do badly on the training samples too?
  rate: 0.15
  said:
    - even .. train data|set|image|sample
    - same data|dataset .. train and validation|test|evaluation
    - validation|test|evaluation data|set .. same as .. train
    - same batch|sample|image|data .. train .. validation|test|evaluation
    - validation|test|evaluation|inference|prediction .. on .. same batch|sample|image
    - train data|set as .. validation|test|evaluation
    - validation|test|evaluation|inference|prediction on the train data|set|image

custom_loss:
  means: the loss is hand-written
  question: Which loss do you use?
  option: one that I wrote
  rate: 0.15
  said:
    - custom|own .. loss
    - dice|focal|iou|tversky loss
    - hand written .. loss|entropy
    - wrote|write|implement|define .. loss

binary_loss:
  means: the loss is binary cross-entropy
  question: Which loss do you use?
  option: binary cross-entropy
  rate: 0.15
  said:
    - bce|bceloss|bcewithlogitsloss
    - binary crossentropy|cross

ctc_loss:
  means: the loss is CTC
  question: Which loss do you use?
  option: CTC
  rate: 0.03
  said:
    - ctc|ctcloss|crnn|wav2vec2

nll_loss:
  means: the loss is NLLLoss or KLDivLoss
  question: Which loss do you use?
  option: NLLLoss or KLDivLoss
  rate: 0.04
  said:
    - nllloss|nll|kldivloss
    - kl div

squared_loss:
  means: the loss is a squared or absolute error
  question: Which loss do you use?
  option: MSE or L1
  rate: 0.12
  said:
    - mse|mseloss|mae|rmse
    - squared error

ends_softmax:
  means: the model ends with a softmax
  question: What does the model's last layer end with?
  option: softmax over several outputs
  rate: 0.15
  said:
    - softmax .. before|with|and|plus .. crossentropyloss
    - softmax .. last|final|output layer
    - last|final|output layer .. softmax
    - probability .. crossentropyloss
    - probability .. hand|pass|feed .. crossentropyloss

ends_single_softmax:
  means: the model ends with a softmax over one output
  question: What does the model's last layer end with?
  option: softmax over a single output
  rate: 0.02
  said:
    - dense 1 .. softmax
    - one|single|1 unit|neuron|output .. softmax
    - softmax .. one|single|1 unit|neuron|node

ends_sigmoid:
  means: the model ends with a sigmoid or tanh
  question: What does the model's last layer end with?
  option: sigmoid or tanh
  rate: 0.12
  said:
    - sigmoid|tanh .. last|final|output
    - last|final|output .. sigmoid|tanh

ends_relu:
  means: the model ends with a ReLU
  question: What does the model's last layer end with?
  option: ReLU
  rate: 0.04
  said:
    - relu .. last|final|output layer
    - last|final|output .. relu

inputs_nan:
  means: the inputs contain NaN or infinity
  question: Print one batch of inputs. What do you see?
  option: NaN or infinite values
  rate: 0.04
  said:
    - data|input|dataset|csv|feature|column .. contain|has|have .. nan|missing
    - missing value
    - nan|null in .. data|input|dataset
  probe: inputs

inputs_large:
  means: the inputs are not scaled
  question: Print one batch of inputs. What do you see?
  option: values in the hundreds or more
  rate: 0.1
  said:
    - not normalize|scale|standardize
    - unnormalized|unscaled
    - without normalize|scale
    - raw pixel|feature|value
    - 0 255
  probe: inputs
  denied:
    - divide .. 255
    - rescale .. 255

inputs_blank:
  means: the inputs are blank or all alike
  question: Print one batch of inputs. What do you see?
  option: all zero, tiny or all alike
  rate: 0.03
  said:
    - input|image .. all zero|black
  probe: inputs

inputs_padded:
  means: the inputs are heavily padded
  question: Print one batch of inputs. What do you see?
  option: mostly padding
  rate: 0.1
  said:
    - pad
  probe: inputs

labels_out_of_range:
  means: some labels are outside the range of the outputs
  question: Print some labels beside their inputs. What do you see?
  option: values outside the outputs' range, such as 255 or -1
  rate: 0.05
  said:
    - label|target|mask .. 255
    - label .. start .. 1
    - label .. out .. range
  probe: labels

labels_ignored:
  means: all of a sample's labels are ignored
  question: Print some labels beside their inputs. What do you see?
  option: all -100, or empty
  rate: 0.04
  said:
    - label .. all .. 100
    - empty mask|label|target
    - all .. ignore index
    - mask|label|target is|are empty
    - long .. prompt|conversation|input .. truncate
    - truncate .. answer|response|completion
    - completion|response|assistant only
  probe: labels

labels_imbalanced:
  means: one class makes up most of the labels
  question: Print some labels beside their inputs. What do you see?
  option: mostly one class
  rate: 0.12
  said:
    - imbalance
    - rare|minority|majority class
    - fraud|anomaly detection
    - only .. are|is positive
    - most .. are|is negative|background|normal
    - skewed class|label|dataset
    - high|good accuracy .. recall|f1 .. zero|0|low
  probe: labels
  denied:
    - imbalance .. gpu|memory

labels_wrong:
  means: the labels do not belong to their inputs
  question: Print some labels beside their inputs. What do you see?
  option: they do not belong to those inputs
  rate: 0.06
  said:
    - label .. mismatch|misaligned|wrong|swapped
    - noisy label
  probe: labels

labels_sorted:
  means: the samples come in class order
  question: Print some labels beside their inputs. What do you see?
  option: runs of one class after another
  rate: 0.05
  said:
    - sort|order|group by class|label
    - shuffle false
  probe: labels

no_optimizer_step:
  means: the loop does not call backward() and then step()
  question: Read your training loop. Is any of these true?
  option: backward() then step() is not called each batch
  rate: 0.03
  probe: updates
  said:
    - forget|missing|without .. optimizer step

no_zero_grad:
  means: the loop never clears the gradients
  question: Read your training loop. Is any of these true?
  option: zero_grad() is never called
  rate: 0.03
  said:
    - forget|without|missing zero gradient
  probe: updates

model_rebuilt:
  means: the model is built or changed after its optimizer
  question: Read your training loop. Is any of these true?
  option: layers are created after the optimizer
  rate: 0.04
  said:
    - replace .. fc|head|classifier .. after
  probe: updates

loss_leaves_graph:
  means: the loss is computed through a step with no gradient
  question: Read your training loop. Is any of these true?
  option: the loss goes through argmax, round, NumPy or a new tensor
  rate: 0.04
  said:
    - argmax|round|threshold|numpy .. loss
    - loss .. argmax|numpy
    - loss require gradient true
    - require gradient true .. error
    - prediction class|label .. into|to the loss
    - detach .. loss
  probe: gradients

scheduler_each_batch:
  means: the scheduler steps on every batch
  question: Read your training loop. Is any of these true?
  option: scheduler.step() runs on every batch
  rate: 0.05
  said:
    - scheduler .. every|each|per batch|iteration

loaded_loosely:
  means: the weights were loaded with strict=False or by name
  question: How did you save or load it?
  option: with strict=False, by_name or a missing-keys warning
  rate: 0.08
  said:
    - strict false
    - missing|unexpected key
    - newly initialized

weights_only_saved:
  means: only the weights were saved
  question: How did you save or load it?
  option: the weights alone, with no optimizer or vocabulary
  rate: 0.2
  said:
    - only .. weight|state
    - save weight

kept_best_in_memory:
  means: the best weights were kept in a variable
  question: How did you save or load it?
  option: I kept the best state_dict() in a variable
  rate: 0.04
  said:
    - best .. state dict

merged_adapter:
  means: the adapter was merged into the base model
  question: How did you save or load it?
  option: I merged an adapter
  rate: 0.05
  said:
    - merge

layers_unlisted:
  means: some layers are missing from the model's parameters
  question: Is any of these true of the model?
  option: print(model) leaves out some of its layers
  rate: 0.02
  said:
    - layer|weight .. missing .. parameter
    - python|plain list
  probe: updates

own_init:
  means: the weights are initialised by hand
  question: Is any of these true of the model?
  option: I set the initial weights myself
  rate: 0.04
  said:
    - initialize .. zero|ones|constant
    - custom|own|zero initialization

heavy_regularization:
  means: the model is strongly regularized
  question: Is any of these true of the model?
  option: it has much dropout, weight decay or augmentation
  rate: 0.1
  said:
    - dropout
    - weight decay
    - heavy|strong augmentation|regularization

accuracy_improves:
  means: the accuracy keeps improving
  question: Does the accuracy keep improving all the same?
  rate: 0.08
  said:
    - accuracy .. also|still|keep .. improve|increase|rise|grow|climb
    - but|while|and .. accuracy improve|increase|rise|grow|climb
    - but|while|and .. accuracy is improve|increase|rise|grow|climb
    - loss and .. accuracy .. both increase|rise|grow|climb

uneven_last_batch:
  means: the last batch of an epoch is tiny
  question: Does the epoch's last batch hold only a few samples?
  rate: 0.1
  said:
    - last|final|incomplete batch

streamed_data:
  means: the data is streamed
  question: Is the data streamed, as with tf.data or an IterableDataset?
  rate: 0.1
  said:
    - tfrecord|iterabledataset|webdataset|stream
    - tf data

split_by_position:
  means: the validation set is the end of the unshuffled data
  question: How was the validation set made?
  option: the last rows, as validation_split takes them
  rate: 0.08
  said:
    - validation split
    - fit .. keep|hold|reserve .. validation
    - last .. for|as validation

split_shares_sources:
  means: related samples are on both sides of the split
  question: How was the validation set made?
  option: at random, among related or augmented samples
  rate: 0.08
  said:
    - augment|oversample|smote .. before .. split
    - same patient|video|speaker|user
    - data leak|leakage
    - frame|image|sample|slice|window .. similar to each other
    - duplicate .. train .. validation|test|evaluation
    - overlap window
    - smote

split_other_source:
  means: the validation data comes from another source
  question: How was the validation set made?
  option: from another source, device or period
  rate: 0.08
  said:
    - different|another|other source|camera|dataset|distribution|domain
    - domain|distribution shift

split_tiny:
  means: the validation set is small
  question: How was the validation set made?
  option: it has a few hundred samples or fewer
  rate: 0.08
  said:
    - small|tiny validation|test|evaluation set

no_eval_mode:
  means: evaluation runs in training mode
  question: Is any of these true of your evaluation code?
  option: it does not call model.eval()
  rate: 0.08
  said:
    - dropout .. inference|prediction|test
    - forget .. model evaluation
    - not|never call model evaluation

other_preprocessing:
  means: evaluation prepares its inputs with separate code
  question: Is any of these true of your evaluation code?
  option: it loads and scales inputs with its own code
  rate: 0.1
  said:
    - opencv|cv2|bgr|webcam
    - single image
    - flask|streamlit|fastapi|gradio .. read|upload|prediction

labels_listed_apart:
  means: the labels or class names come from a separate list
  question: Is any of these true of your evaluation code?
  option: it takes labels or class names from a separate list
  rate: 0.06
  said:
    - generator classes
    - class indices|name|order
    - confusion matrix
    - classification report
    - generator .. classes

own_metric:
  means: the metric is computed by hand
  question: Is any of these true of your evaluation code?
  option: it computes the metric by hand
  rate: 0.1
  said:
    - custom|own metric|accuracy
    - calculate|compute .. accuracy

multi_label:
  means: a sample can have several labels
  question: Can a sample have several labels at once?
  rate: 0.04
  said:
    - multilabel
    - multi label

no_eos_in_labels:
  means: the labels hold no end-of-sequence token
  question: Is any of these true of the text that it trains on or is prompted with?
  option: the labels do not end with the EOS token
  rate: 0.05
  said:
    - pad token .. eos
  probe: labels

other_prompt_format:
  means: prompts are formatted differently in training and inference
  question: Is any of these true of the text that it trains on or is prompted with?
  option: I prompt it in another format than it trained on
  rate: 0.08
  said:
    - chat|prompt template|format

added_tokens:
  means: tokens were added to the vocabulary
  question: Is any of these true of the text that it trains on or is prompted with?
  option: I added new tokens
  rate: 0.04
  said:
    - add|new|special token
    - resize token embedding

shifts_labels:
  means: the code shifts the labels itself
  question: Is any of these true of the text that it trains on or is prompted with?
  option: my code shifts the labels itself
  rate: 0.04
  said:
    - shift .. label|target
    - label|target .. shift

long_prompts:
  means: the prompts are far longer than the answers
  question: Is any of these true of the text that it trains on or is prompted with?
  option: the prompts are much longer than the answers
  rate: 0.06
  said:
    - long prompt|context|instruction

many_epochs:
  means: it trained for many passes over the same data
  question: Has it made more than about five passes over the data?
  rate: 0.15
  said:
    - many|10|20|30|50|100|200 epoch

discriminator_wins:
  means: the discriminator's loss is near zero
  question: Is the discriminator's loss near zero?
  rate: 0.03
  said:
    - discriminator .. zero|0|100%|strong|win|overpower
    - generator loss .. increase|rise|grow|climb
    - generator loss .. go up
    - d loss .. zero|0
    - g loss .. increase|rise|grow|climb
  implies: {gan: true}

q_learning:
  means: it learns action values
  question: Which kind of algorithm is it?
  option: "Q-learning: DQN, DDPG or SAC"
  rate: 0.03
  said:
    - dqn|ddpg|td3|sac
    - q value|learning
  implies: {reinforcement: true}

policy_gradient:
  means: it uses policy gradients
  question: Which kind of algorithm is it?
  option: "policy gradients: PPO, A2C or REINFORCE"
  rate: 0.03
  said:
    - ppo|a2c|a3c|reinforce
    - policy gradient
  implies: {reinforcement: true}

group_rewards:
  means: it compares rewards within groups
  question: Which kind of algorithm is it?
  option: GRPO
  rate: 0.02
  said:
    - grpo|grpotrainer
  implies: {reinforcement: true}

reads_values_each_step:
  means: every step copies values from the GPU
  question: Does each training step do any of these?
  option: print, .item() or .cpu() many times
  rate: 0.08
  said:
    - item|synchronize .. slow
    - slow .. item

loops_in_python:
  means: every step loops over samples in Python
  question: Does each training step do any of these?
  option: a Python loop over samples or elements
  rate: 0.05
  said:
    - for|python loop .. slow

keeps_tensors:
  means: every step stores tensors
  question: Does each training step do any of these?
  option: add or append a tensor to something that is kept
  rate: 0.08
  said:
    - append .. loss|output|prediction
    - retain graph

builds_graph_each_step:
  means: every step creates TensorFlow operations or models
  question: Does each training step do any of these?
  option: create TensorFlow ops, or call model.predict()
  rate: 0.04
  said:
    - sess|session run
    - model prediction .. loop

debug_switch_on:
  means: a debugging mode is on
  question: Does each training step do any of these?
  option: run with anomaly detection or eager debugging
  rate: 0.02
  said:
    - detect anomaly
    - cuda launch blocking
    - run eagerly

small_model:
  means: the model is small
  question: Is the model small, under about a million parameters?
  rate: 0.1
  said:
    - small|tiny|simple model|network|mlp
    - cpu .. faster than .. gpu
    - gpu .. slower than .. cpu

gpu_memory_full:
  means: the GPU's memory is full
  question: Is the GPU's memory completely full?
  rate: 0.1
  said:
    - shared gpu memory
    - vram .. full

gpu_hot:
  means: the GPU is hot or power-limited
  question: Does nvidia-smi show over 83 °C, or falling clocks?
  rate: 0.03
  said:
    - throttle|overheat
    - gpu .. hot

uses_data_parallel:
  means: it uses nn.DataParallel
  question: How is the work split over the GPUs?
  option: nn.DataParallel
  rate: 0.04
  said:
    - dataparallel
  implies: {multi_gpu: true}

uses_ddp:
  means: it runs one process for each GPU
  question: How is the work split over the GPUs?
  option: "one process each: DDP, FSDP or DeepSpeed"
  rate: 0.15
  said:
    - ddp|distributeddataparallel|torchrun|fsdp|deepspeed
  implies: {multi_gpu: true}

uses_device_map:
  means: its layers are spread over the GPUs
  question: How is the work split over the GPUs?
  option: device_map="auto"
  rate: 0.04
  said:
    - device map

same_steps_on_more_gpus:
  means: an epoch has as many steps as on one GPU
  question: Does an epoch have as many steps as on one GPU?
  rate: 0.04
  said:
    - same number .. step|iteration|batch
    - each|every gpu|rank .. same|whole|entire|all data|dataset

rank_zero_only:
  means: some work is done on rank 0 only
  question: Does only rank 0 evaluate, log or save?
  rate: 0.06
  said:
    - rank 0|zero
    - main process

compiled:
  means: the model is compiled
  question: Do you use torch.compile, jax.jit, XLA or tf.function?
  rate: 0.08
  said:
    - torch compile
    - jit|xla|tpu|jax
    - tf function

bypasses_wrapper:
  means: the training step calls the model inside the DDP wrapper
  question: Does the training step call model.module, or the unwrapped model?
  rate: 0.03
  said:
    - model module
    - not synchronize|sync

gpu_visible:
  means: the framework can see the GPU
  question: Does the framework list your GPU, as torch.cuda.is_available() would?
  rate: 0.6
  said:
    - is available .. true
    - cuda is available
  denied:
    - is available .. false
    - not detect|see|find|recognize .. gpu

reads_task_manager:
  means: the load was read from Windows Task Manager
  question: Are you reading the load from Windows Task Manager?
  rate: 0.04
  said:
    - task manager

fewer_gpus_than_recipe:
  means: it uses fewer GPUs or a smaller batch than the recipe was tuned for
  question: Do you use fewer GPUs or a smaller batch than the config was written for?
  rate: 0.07
  said:
    - only have|use|got .. one|single|1|2|two gpu|card
    - on|with a|one single gpu|card
    - config .. for 8|eight|4|16 gpu|card
    - reduce|lower|decrease|change|halve .. batch size
    - set .. batch size to 1|2|4
    - instead of 8|eight|4 gpu

scaled_twice:
  means: the images are rescaled before a model that rescales them itself
  rate: 0.01
  said:
    - efficientnet|mobilenetv3|convnext .. rescale|255
    - rescale|255 .. efficientnet|convnext
    - work .. but .. efficientnet
    - efficientnet .. not learn|converge|work
    - efficientnet .. stuck|flat|constant|plateau|stagnant|unchanged|freeze|bad|worse|low|wrong|random|garbage
    - bad|worse|low|wrong|random|garbage .. efficientnet
    - rescale .. model .. rescale

apple_gpu:
  means: it runs on an Apple GPU
  question: Does it run on one of these?
  option: an Apple GPU
  rate: 0.02
  said:
    - mps|metal|macbook
    - apple gpu|silicon
    - m1|m2|m3|m4 mac|max|pro|chip|gpu
    - mac m1|m2|m3|m4

accumulates_gradients:
  means: it accumulates gradients over several batches
  rate: 0.05
  said:
    - gradient accumulation
    - accumulation step
    - accumulate gradient batch

has_scheduler:
  means: it uses a learning-rate schedule
  rate: 0.12
  said:
    - scheduler|steplr|learningratescheduler|reducelronplateau|exponentiallr|multisteplr
    - lr|rate decay|schedule

several_losses:
  means: the loss is a sum of several terms
  question: Is the loss a sum of several terms?
  rate: 0.06
  said:
    - multitask
    - multi task
    - two|three|several|multiple loss|head|task
    - loss .. sum of
    - auxiliary loss

undertrained:
  means: it has trained for few steps
  rate: 0.06
  said:
    - only|just .. 1|2|3|5|one|two|few epoch
    - train for 1|2|3|one|two epoch

train_mode_lost:
  means: training changes after the first validation pass
  rate: 0.01
  said:
    - after .. first|add .. validation|evaluation pass|loop|step|run
    - train .. change|different .. after .. first validation|evaluation
    - not|never|forget .. model train again
uses_torch:
  means: it uses PyTorch
  question: Which framework do you use?
  option: PyTorch
  rate: 0.6
  said: [torch|pytorch]
uses_tensorflow:
  means: it uses TensorFlow or Keras
  question: Which framework do you use?
  option: TensorFlow or Keras
  rate: 0.3
  said: [tensorflow|keras|tf]
uses_dl4j:
  means: it uses Deeplearning4j
  question: Which framework do you use?
  option: Deeplearning4j
  rate: 0.01
  said: [dl4j|deeplearning4j]
ends_linear:
  means: the last layer has no activation, and the loss is not told so
  question: What does the model's last layer end with?
  option: no activation, and from_logits is not set
  rate: 0.03
reshapes_axes:
  means: axes are swapped with reshape or view
  question: Is any of these true of the model?
  option: it swaps axes with reshape or view
  rate: 0.03
  said:
    - reshape|view .. channel first|last
    - reshape|view .. chw|nchw|hwc|nhwc
dropout_near_one:
  means: the dropout rate is 0.8 or more
  question: Is any of these true of the model?
  option: a dropout rate is 0.8 or more
  rate: 0.02
skips_model_preprocessing:
  means: the pretrained model's own preprocessing is not used
  question: Print one batch of inputs. What do you see?
  option: a scale other than the pretrained model's own
  rate: 0.04
validation_augmented:
  means: validation samples are randomly augmented
  question: Are the validation samples randomly augmented too?
  rate: 0.03
  said:
    - validation|test image|set|data|sample .. are|is|get .. augment
