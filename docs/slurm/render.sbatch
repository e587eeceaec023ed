#!/usr/bin/env bash
#SBATCH --job-name=flyover-render
#SBATCH --cpus-per-task=2
#SBATCH --mem=2G
#SBATCH --time=4:00:00
#SBATCH --requeue
#SBATCH --output=flyover-render-%A_%a.log
# One shard of a film; `submit` starts it. Arguments: SCENE FOLDER SHARDS [options of flyover render]
set -euo pipefail

scene=$1 folder=$2 shards=$3
shift 3
exec flyover render --shard "$SLURM_ARRAY_TASK_ID/$shards" --resume --output="$folder" "$@" -- "$scene"
