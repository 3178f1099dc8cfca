import fc from "fast-check";

// Properties repeat from run to run; set FC_SEED to explore other cases.
fc.configureGlobal({ seed: Number(process.env.FC_SEED ?? 0) });
