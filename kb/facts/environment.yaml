# Facts that only an inspection supplies. engine/environment sets them, and a case takes one up in `presents`.
env_module_hidden:
  means: a file in the working folder hides a module that a framework needs
env_package_incomplete:
  means: an installed package lacks files that it needs
env_built_for_numpy_1:
  means: an installed package was compiled for NumPy 1
env_built_for_other_numpy:
  means: an installed package was compiled for another NumPy
env_torchvision_mismatch:
  means: the installed torchvision does not work with the installed torch
env_extension_mismatch:
  means: an installed extension needs symbols that the installed torch lacks
env_opencv_mixed:
  means: several OpenCV versions share one folder, which does not import
env_import_crashes:
  means: importing a package ends the interpreter
env_import_hangs:
  means: importing a package does not finish
env_import_fails:
  means: importing a package raises
env_requirement_unmet:
  means: a training library's requirement is not met
env_fabric_not_ready:
  means: CUDA reports that the system is not ready
env_driver_mismatch:
  means: CUDA reports that its library and the kernel module disagree
env_driver_in_bad_state:
  means: CUDA fails to start with an unknown error
env_driver_too_old:
  means: the driver is older than a framework's CUDA build needs
env_torch_cpu_only:
  means: there is a GPU, and torch is a CPU-only build
env_framework_cpu_only:
  means: there is a GPU, and TensorFlow or JAX has no CUDA support
env_torch_sees_no_gpu:
  means: there is a GPU, which a CUDA build of torch cannot use
env_tensorflow_sees_no_gpu:
  means: there is a GPU, which a CUDA build of TensorFlow cannot use
env_jax_plugin_mismatch:
  means: JAX's CUDA plugin is of another version than jaxlib
env_gpu_too_new:
  means: the GPU is newer than every architecture in the torch build
env_gpu_too_old:
  means: the GPU is older than every architecture in the torch build
env_no_kernels:
  means: a framework's build has no code for the GPU's architecture
env_shared_memory_small:
  means: /dev/shm has little room
env_memory_limit_low:
  means: the control group allows very little memory
env_address_space_low:
  means: the address space is capped
env_open_files_low:
  means: the limit on open files is below the usual
env_disk_full:
  means: a disk that training writes to is full
env_file_size_low:
  means: the size of files is capped
