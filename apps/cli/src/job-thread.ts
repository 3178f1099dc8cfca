// The entry point of the threads that run jobs, for a local pool and for `mln worker` alike.

import { jobs as inference } from "@markov-logic/mln";
import { jobs as learning } from "@markov-logic/mln-learn";
import { jobs as sampling } from "@markov-logic/sampling";
import { serveJobs } from "@markov-logic/workers/node";

serveJobs([...sampling, ...inference, ...learning]);
