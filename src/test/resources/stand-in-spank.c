/* A stand-in for TorchPass's SPANK plugin. It marks each task that it was loaded for. */
extern int spank_setenv(void *handle, const char *name, const char *value, int overwrite);

const char plugin_name[] = "stand-in";
const char plugin_type[] = "spank";
const unsigned int plugin_version = SLURM_SERIES;
const unsigned int spank_plugin_version = 1;

int slurm_spank_task_init(void *handle, int count, char **arguments) {
  return spank_setenv(handle, "STAND_IN_SPANK", "loaded", 1);
}
