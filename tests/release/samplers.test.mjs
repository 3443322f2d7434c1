// The checker of the tasks that draw random numbers, tested by mutation.
import { SAMPLERS, testTask } from "../tasks/task-tests.mjs";

for (const name of SAMPLERS) testTask(name);
