import { jobs as inference } from "@markov-logic/mln";
import { jobs as learning } from "@markov-logic/mln-learn";
import { jobs as sampling } from "@markov-logic/sampling";
import { jobs as labelling } from "@markov-logic/srl";
import { serveJobs } from "@markov-logic/workers/node";

serveJobs([...sampling, ...inference, ...learning, ...labelling]);
