# Speed, memory and hangs.

slow_training:
  means: training is very slow
  rate: 0.1
  said:
    - train|epoch|step|iteration|tune|fit|backward|run .. slow|slower
    - slow|slower train|epoch|step|iteration|tune
    - slow|slower on|to|during|when .. train|gpu
    - speed up train
    - take .. forever|hour|ages|long|day|week
    - very|so|too|super|extremely|really|painfully|unusually slow
    - second|minute|hour|min per|a|each batch|step|iteration|epoch
    - slower than expected|reported|paper
    - times slower
    - low throughput
    - train speed .. low
    - eta .. day|hour
  probe: timing
  denied:
    - converge|learn|decrease|fill|grow|increase .. slowly
    - slowly converge|decrease|fill|grow|increase|rise

gpu_unused:
  means: the GPU is not used at all
  question: What does nvidia-smi show while it runs?
  option: no process, or no memory in use
  rate: 0.05
  said:
    - not .. use|utilize|detect|run .. gpu
    - gpu .. not .. use|utilize|detect
    - use|run|train .. cpu .. instead|not|only
    - on cpu instead
    - only use .. cpu
    - gpu memory .. at 0|zero
    - gpu .. not .. recognize|found|visible
    - not .. see|find|recognize .. gpu
    - is available .. false
    - fall back .. cpu
    - run|train on cpu .. although|though|despite
  denied:
    - not fully

gpu_idle:
  means: GPU utilization is low
  question: What does nvidia-smi show while it runs?
  option: memory in use, but low or jumpy utilization
  rate: 0.1
  said:
    - gpu .. utilization .. low|zero|0|0%|fluctuate|drop|only|spike
    - low|zero|0%|0 .. gpu utilization
    - gpu .. idle|underutilized|starve|barely
    - gpu .. 0%|1%|2%|3%|4%|5%|10%|15%|20%|25%|30%
    - gpu .. not fully
    - low utilization
    - gpu .. utilization .. not stable
    - gpu utilization .. decrease|unstable
    - gpu use .. low
    - gpu .. 35%|40%|45%|50%|60% utilization
    - 10%|20%|30%|40%|50%|60% gpu utilization
    - gpu utilization .. 40%|50%|60%|jump
    - increase|improve|raise .. gpu utilization
    - gpu .. wait .. data|cpu|batch
    - utilization .. between 0|0%
    - gpu load|utility .. low
  probe: timing

gpu_busy:
  means: the GPU is at full utilization
  question: What does nvidia-smi show while it runs?
  option: utilization near 100%
  rate: 0.15
  said:
    - gpu .. 100%|99%
    - 100% gpu
    - gpu .. full utilization

one_gpu_used:
  means: only one of several GPUs is used
  question: What does nvidia-smi show while it runs?
  option: one GPU busy and the others idle
  rate: 0.04
  said:
    - only .. one|1|first|single .. gpu
    - other|second gpu .. idle|unused
    - only .. gpu 0
    - one gpu at a time

no_speedup:
  means: several GPUs are no faster than one
  rate: 0.04
  said:
    - multi|multiple|several|two|2|4|8|more gpu .. slower|slow
    - ddp|dataparallel|distributed|mirroredstrategy|node .. slower
    - several|more|multi|multiple|two|2|4|8 gpu .. no|not faster|speedup
    - ddp|dataparallel|distributed .. no|not faster|speedup
    - no speedup .. gpu|ddp
    - slower .. than .. single|one|1 gpu
    - two|2|4|8|more|multiple gpu .. same time|speed
    - two|2|more|multiple node|machine .. slower
    - add .. gpu .. not .. speed|faster|help
    - not scale .. gpu
  implies: {multi_gpu: true}

slow_first_step:
  means: the model's first step is very slow
  question: When is it slow?
  option: only at the first step
  rate: 0.05
  said:
    - first step|iteration|batch|epoch|call|forward|inference .. slow|slower|long|minute
    - slow|long .. first step|iteration|batch|call
    - long .. to|before start
    - slow start|startup
    - minute .. before .. train|first .. start|begin|step|batch

slow_epoch_start:
  means: there is a long pause between epochs
  question: When is it slow?
  option: between epochs
  rate: 0.05
  said:
    - pause|delay|wait|slow|gap .. between epoch
    - pause|delay|wait|slow|long .. start|beginning|end .. each|every epoch
    - pause|delay|wait .. before each|every epoch
    - between epoch .. pause|delay|wait|slow|gap|idle|second|minute
    - start|beginning of each|every epoch .. slow|long|wait|pause|idle|second|minute
    - first batch|iteration of each|every epoch
    - each|every epoch .. start .. pause|delay|wait

slow_some_steps:
  means: steps with a new input shape are slow
  question: When is it slow?
  option: whenever the input's shape changes
  rate: 0.05
  said:
    - variable|vary|different|new|dynamic .. shape|length|size .. slow
    - recompile|retrace|recompilation

data_remote:
  means: the data is on a network or slow drive
  question: Where is the data read from?
  option: Google Drive, a network share or a hard disk
  rate: 0.05
  said:
    - google drive
    - gdrive|nfs|s3|hdd|lustre|gcs
    - network drive|storage|share
    - mount drive
    - my drive
    - network|shared file system
    - network|shared filesystem
    - external drive|disk|usb
    - hard disk|drive
    - nas|bucket|sshfs

data_in_memory:
  means: the data is all held in memory
  question: Where is the data read from?
  option: "memory: it is all loaded at the start"
  rate: 0.1
  said:
    - load .. all|whole|entire .. dataset|data|image
    - dataset|data .. in|into memory|ram

data_large_files:
  means: samples are cut from large files
  question: Where is the data read from?
  option: "large files: video, HDF5, CSV or scans"
  rate: 0.05
  said:
    - hdf5|h5py|nifti|video|npz

host_memory:
  means: it is host RAM that fills
  question: Which memory is it?
  option: host RAM
  rate: 0.2
  said:
    - ram|rss
    - cpu|host|system memory
  denied:
    - gpu ram

gpu_memory:
  means: it is GPU memory that fills
  question: Which memory is it?
  option: GPU memory
  rate: 0.15
  said:
    - vram
    - gpu|cuda memory|ram|oom
    - cuda out of memory

session_dies:
  means: the notebook session dies
  rate: 0.04
  said:
    - colab|kaggle|session|runtime|kernel|notebook .. crash|die|disconnect|timeout
    - session|runtime|kernel|notebook restart|reset
    - colab|kaggle .. all .. ram
    - crash .. colab|kaggle|kernel

memory_held:
  means: GPU memory stays occupied
  rate: 0.03
  said:
    - memory|ram|vram|rss .. not .. free|release|clear
    - memory|ram|vram|rss .. stay|remain|still .. occupied|allocate|full
    - take|allocate|grab|occupy .. all|entire|whole .. gpu memory
    - not .. free|release|clear .. memory|vram
    - memory|vram .. still .. use|taken|held
    - use|reserve|fill .. all|entire|whole .. gpu memory .. small|tiny

grows_each_step:
  means: memory grows with every training step
  question: When does the memory grow?
  option: with every training step
  rate: 0.1
  said:
    - memory|ram|vram|rss .. each|every|per step|iteration|batch
    - memory|ram|vram|rss .. during|within .. epoch

grows_in_eval:
  means: memory grows during evaluation
  question: When does the memory grow?
  option: during evaluation or prediction
  rate: 0.04
  said:
    - memory|ram|vram|rss .. during|in|at validation|test|evaluation|prediction|inference
    - prediction .. loop .. memory|ram|vram|rss|leak
    - validation|evaluation|inference|prediction .. memory|ram|vram .. increase|grow|rise|climb|leak
    - extract .. feature|embedding

grows_each_model:
  means: memory grows with each new model
  question: When does the memory grow?
  option: with each new model, fold or trial
  rate: 0.03
  said:
    - each|every|new fold|trial
    - cross validation
    - optuna|kfold
    - model in .. loop
    - hyperparameter|grid search

grows_each_epoch:
  means: memory grows once an epoch
  question: When does the memory grow?
  option: once an epoch
  rate: 0.08
  said:
    - memory|ram|vram|rss .. each|every|per epoch
  denied:
    - during|within each|every epoch

hangs:
  means: the run hangs with no error
  rate: 0.08
  said:
    - hang|deadlock
    - train|script|process|program|dataloader|job|run|ddp|code|trainer|fit|bar|torchrun|notebook|it .. stuck|stall|freeze
    - stuck|freeze|stall at|on|in|after|before|during .. epoch|step|start|init|iteration|initialize|barrier|backward|validation|load|save|map|batch
    - no progress
    - never start|finish|return
    - stuck at|in|on .. pretrained|barrier|sanity
    - hang|stuck|freeze .. forever|indefinitely
    - sit|wait .. forever|indefinitely
    - never get|go past|beyond
    - nothing happen
    - stop .. without .. error|message
    - epoch .. is|get stuck
    - stop respond|progress
    - train|run .. random freeze
    - script|train|program stop .. after .. print|initialize|load
    - get stuck .. inside|in .. dataloader|loader
  denied:
    - freeze .. layer|backbone|weight|encoder
    - loss|accuracy|score|reward|map .. hang|stuck|stall
  probe: stacks

hangs_at_start:
  means: it hangs before any data is loaded
  question: Where does it stop?
  option: at start-up, before any data is loaded
  rate: 0.05
  said:
    - hang|stuck|freeze .. init|initialize|startup|rendezvous|launch
    - init process group
    - initialize distributed
    - hang|stuck|freeze .. before .. train

hangs_first_batch:
  means: it hangs at the first batch
  question: Where does it stop?
  option: at the first batch
  rate: 0.06
  said:
    - hang|stuck|freeze .. first batch|step|iteration|epoch|forward
    - hang|stuck|freeze .. epoch 1
    - hang|stuck|freeze .. 0%
    - epoch 1 .. nothing
    - hang|stuck|freeze .. sanity

hangs_mid_epoch:
  means: it hangs in the middle of an epoch
  question: Where does it stop?
  option: in the middle of an epoch
  rate: 0.05
  said:
    - hang|stuck|freeze .. random|middle|midway
    - random hang|freeze|stuck

hangs_epoch_end:
  means: it hangs at the end of an epoch
  question: Where does it stop?
  option: at the end of an epoch, or in validation
  rate: 0.05
  said:
    - hang|stuck|freeze .. end .. epoch
    - hang|stuck|freeze .. last batch|step|iteration
    - hang|stuck|freeze .. validation|test|evaluation
    - hang|stuck|freeze after .. epoch
    - epoch .. finish|complete|end .. hang|stuck|freeze
    - hang|stuck|freeze .. second|next epoch
    - end of .. epoch .. hang|stuck|freeze
    - hang|stuck|freeze .. 99%

hangs_saving:
  means: it hangs while saving or exiting
  question: Where does it stop?
  option: while saving, or at exit
  rate: 0.03
  said:
    - hang|stuck|freeze .. save|checkpoint|exit
    - not|never exit|terminate
    - save|checkpoint .. hang|stuck
    - hang|stuck after train .. finish|complete|end
  denied:
    - hang|stuck|freeze .. load|resume|restore .. checkpoint
    - load|resume|restore .. checkpoint .. hang|stuck

fine_without_workers:
  means: it goes away with num_workers=0
  question: Does it go away with num_workers=0?
  rate: 0.06
  said:
    - num worker .. 0 .. work|fine|ok
    - work|fine|ok .. num worker .. 0
    - num worker .. greater|more|above
    - multiple worker
    - dataloader worker
    - num worker .. hang|freeze|stuck
    - hang|freeze|stuck .. num worker
    - worker 0 .. no|not .. problem|issue|leak|hang
    - go away .. worker 0
    - only .. worker .. greater|more|above

no_workers:
  means: the data is loaded in the main process
  question: Is num_workers 0 or unset (in tf.data, no prefetch)?
  rate: 0.15
  said:
    - num worker 0
  denied:
    - hang|freeze|stuck .. num worker
