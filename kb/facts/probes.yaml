# Facts that only the probes supply. engine/observations sets them, and a case takes one up in `presents`.
seen_empty_loader:
  means: a loader gave no batch
seen_nan_in_input:
  means: the first non-finite value was in the data
seen_nan_in_weights:
  means: the weights were not finite before any update
seen_nan_in_backward:
  means: the first non-finite value was born in the backward pass
seen_nan_in_float16_update:
  means: an update wrote NaN to float16 weights
seen_nan_from_log:
  means: a logarithm was given zero
seen_nan_from_empty_count:
  means: the loss divided by zero
seen_nan_from_division:
  means: a layer divided by zero
seen_nan_from_exp:
  means: an exponential overflowed
seen_nan_from_mask:
  means: a softmax was given nothing but minus infinity
seen_nan_from_domain:
  means: an operation made NaN from finite values
seen_nan_from_float16:
  means: a float16 value overflowed
seen_nan_from_ignored_labels:
  means: the loss was NaN on a batch with no counted label
seen_nan_untraced:
  means: the loss or a gradient was not finite
seen_softmax_before_loss:
  means: cross-entropy was given the output of a softmax
seen_sigmoid_before_loss:
  means: a loss that takes logits was given the output of a sigmoid
seen_no_log_before_loss:
  means: a loss that takes log-probabilities was given something else
seen_relu_before_loss:
  means: a loss that takes logits was given the output of a ReLU
seen_one_class_loss:
  means: cross-entropy was given one class
seen_loss_broadcast:
  means: the loss broadcast its outputs against its targets
seen_targets_out_of_range:
  means: a binary loss was given targets outside 0 to 1
seen_labels_all_ignored:
  means: every label was the ignored one
seen_all_frozen:
  means: no parameter requires a gradient
seen_graph_cut:
  means: the graph is cut between trained parameters and the loss
seen_unregistered_layers:
  means: layers are held in a plain container
seen_stale_optimizer:
  means: the model uses parameters that were made after its optimizer
seen_left_out_of_optimizer:
  means: freshly initialised layers are in no optimizer
seen_no_step:
  means: the optimizer never stepped
seen_cleared_before_step:
  means: the gradients were cleared between backward and step
seen_no_zero_grad:
  means: the gradients were never cleared
seen_accumulation_cleared:
  means: accumulated gradients were cleared before their step
seen_optimizer_rebuilt:
  means: the optimizer was built anew for each step
seen_wrapper_bypassed:
  means: the ranks' weights differ, and the DDP wrapper is never called
seen_ranks_drift:
  means: the ranks' weights differ
seen_dropout_in_eval:
  means: dropout was applied in eval mode
seen_reseeded:
  means: training restarted from the same random state
seen_slow_between_steps:
  means: most of a step passed between the update and the next forward pass
seen_list_growing:
  means: memory grew while a list collected tensors
seen_ranks_share_data:
  means: the ranks were given the same batches
seen_same_shuffle_each_epoch:
  means: a distributed sampler kept one order
seen_softmax_over_batch:
  means: a softmax ran across the samples
seen_batch_read_as_time:
  means: a sequence layer ran across the samples
seen_samples_mixed:
  means: a reshape mixed the samples of a batch
seen_large_inputs:
  means: the first layer was given large values
seen_exploding_through_time:
  means: a recurrent layer's gradients exploded
seen_exploding_through_depth:
  means: the gradients were huge from the first step
seen_divergence:
  means: the loss and the gradients grew without limit
seen_sorted_labels:
  means: most batches held a single class
seen_labels_parted:
  means: the same input came with different labels
seen_vanishing_gradients:
  means: the first layer's gradient was a tiny share of the last's
seen_rate_ran_out:
  means: the learning rate was spent early in the run
seen_updates_rounded_away:
  means: 16-bit weights got gradients and never changed
seen_updates_too_large:
  means: one update changed the weights by much of their size
seen_updates_too_small:
  means: the updates were a tiny share of the weights
seen_dead_units:
  means: nearly all of a layer's ReLU units were zero for every sample
seen_training_in_eval_mode:
  means: the model was trained in eval mode
seen_evaluation_in_train_mode:
  means: the model was evaluated in training mode
seen_workers_repeat:
  means: loader workers started from the same random state
seen_graphs_kept:
  means: memory grew while a variable collected autograd graphs
seen_device_memory_growing:
  means: allocated GPU memory grew steadily
seen_waiting_without_workers:
  means: most of a step was spent waiting for a loader with no workers
seen_waiting_for_workers:
  means: most of a step was spent waiting for a loader's workers
seen_model_on_cpu:
  means: the model trained on the CPU beside a usable GPU
seen_gpu_starved_by_python:
  means: the GPU idled while most of a step went to code outside the model
seen_gpu_underused:
  means: the GPU idled although the step was spent in the model
seen_first_loss_high:
  means: the first cross-entropy was far above that of guessing
seen_identical_inputs:
  means: rows with different targets had the same input
seen_cannot_overfit:
  means: the model could not learn a few rows by heart at any of three learning rates
seen_step_exceeds_memory:
  means: one training step needs more memory than the device has
seen_cross_talk:
  means: one row's prediction changed when the other rows were replaced
seen_no_labels:
  means: the batch held no labels for the loss
seen_label_raised:
  means: the loss raised on a label that names no output
seen_nan_from_label:
  means: the loss was NaN for the labels that name no output
seen_label_costs_nothing:
  means: labels that name no output had a finite loss
seen_logits_as_probabilities:
  means: a loss that takes probabilities was given values outside 0 to 1
seen_softmax_over_one_unit:
  means: the last layer is a softmax over one unit
seen_targets_out_of_reach:
  means: the targets lay outside the range of the last activation
seen_rate_high_for_pretrained:
  means: pretrained weights were trained at a high rate, and the loss stayed near chance
seen_gradients_not_applied:
  means: a tape's gradients never reached the optimizer
seen_training_flag_missing:
  means: a model was called under a tape without training=True
seen_training_flag_in_validation:
  means: between a tape loop's steps, the model was only ever called with training=True
seen_input_stuck:
  means: Keras waits for a batch from a generator or PyDataset that is blocked
seen_worker_stuck:
  means: training waits for a batch from a loader's worker that is blocked
seen_sample_stuck:
  means: the dataset has not finished one sample, in the training process or in a loop
seen_rank_left_early:
  means: ranks go on training and wait for one that has left the loops
seen_uneven_batches:
  means: ranks wait for one that left the loop after fewer batches
seen_rank_skipped_steps:
  means: ranks wait for one that made fewer backward passes over as many batches
seen_collective_on_some_ranks:
  means: a rank waits in a collective, in a branch that the others did not take
seen_ranks_deadlocked:
  means: every rank waits, and not in the same collective
seen_ram_gone_in_preparation:
  means: a process was killed for RAM that it took before the first step
seen_ram_gone_in_evaluation:
  means: a process was killed for RAM that it took in evaluation
seen_ram_gone:
  means: a process was killed when RAM ran out
seen_killed_with_ram_to_spare:
  means: a process was killed although RAM had not run out
