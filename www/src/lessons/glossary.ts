// The meaning of each term that a lesson can mark with [[term]].

export const glossary: Record<string, string> = {
  assignment: "A pairing of rows with states, one to one, that gives the best total score.",
  "burn-in":
    "The first sweeps of a chain, which still remember its start, and so are not kept as samples. A warm-up is the same, before a search.",
  chain: "The states that a sampler goes through, each drawn from the one before.",
  code: "A pattern over the pixels, shared by all pictures, which a hidden bit switches on.",
  "contrastive divergence":
    "A way to train an RBM: raise the probability of the data, and lower that of what the machine itself produces.",
  cosine:
    "How alike two patterns are, whatever their strength: 1 for the same shape, 0 for unrelated ones, −1 for opposites.",
  "E-step":
    "The half of EM that holds the parameters fixed, and works out each row’s posterior over its hidden variables. Only hard EM keeps the likeliest value alone.",
  EM: "Expectation–maximisation: working out the posterior of the hidden variables (E-step), and then fitting the parameters to that whole distribution (M-step), by turns. The log-likelihood never falls.",
  entropy: "The mean number of bits that it takes to name an outcome. It is greatest when all are equally likely.",
  feature: "A pattern of weights, one for each pixel or column, that a hidden bit adds to the log-odds.",
  "fixed point": "A state that a rule maps to itself, so that applying the rule again changes nothing.",
  "Gibbs sampling": "Drawing from a joint distribution by redrawing one variable at a time, given all the others.",
  "Hamming distance": "The number of places in which two strings of bits differ.",
  "hard EM":
    "A variant of EM whose E-step keeps only each row’s likeliest hidden state. It raises the joint likelihood, and the marginal one may fall.",
  "held out": "Kept away from training, so that it can test whether the model has learned something general.",
  "hidden bit":
    "A yes-or-no variable of one row that is never observed, and says whether a code or a feature is in use. Also called a latent.",
  "joint likelihood": "The log probability of a row together with its best hidden bits.",
  KL: "The Kullback–Leibler divergence: how far one distribution is from another. It is 0 only if they are the same.",
  landscape:
    "The probabilities of all states, pictured as hills and valleys. A chain crosses a deep valley only rarely.",
  level: "The number of the highest feature that is on in a state, or 0 if none is.",
  "local optimum": "A state that no small change improves, although a very different one is better.",
  "log-likelihood":
    "The natural logarithm of the probability that the model gives to the data. Higher is better. For discrete data it is never above 0.",
  "log-odds": "ln(p ÷ (1 − p)). It is 0 at a chance of one half, and independent pieces of evidence simply add to it.",
  "logistic function": "σ(t) = 1 ÷ (1 + exp(−t)). It turns log-odds into a chance.",
  "M-step":
    "The half of EM that holds each row’s posterior fixed, and finds the parameters with the highest mean of ln p(data, hidden variables) under it.",
  "marginal likelihood": "The log probability of a row, summed over all the hidden bits that it could have.",
  nat: "The unit of a natural logarithm of probability. One nat better means e ≈ 2.7 times as probable.",
  objective: "The number that a fit tries to raise: here a log-likelihood, less the ridge.",
  overfitting: "Learning the accidents of the training rows, so that new rows score much worse.",
  PCA: "Principal component analysis: the flat view of some points that keeps most of their spread.",
  posterior: "The probability of the hidden variables once the data has been seen.",
  prior: "The probability of the hidden variables before any data is seen.",
  responsibility:
    "The posterior probability that one class made one row. It is the share of that row which the E-step gives to the class.",
  "full conditional": "The distribution of one variable, given the data and all the other variables.",
  "detailed balance":
    "A chain is in detailed balance if, once it has settled, it moves from any state to another as often as it moves back.",
  stationary: "A distribution is stationary for a chain if one more step leaves it as it was.",
  "explaining away":
    "Two causes of one effect become dependent once the effect is seen: believing in one weakens the case for the other.",
  "lower bound":
    "A function of the shares and the parameters that is never above the log-likelihood. Both steps of EM raise it.",
  RBM: "Restricted Boltzmann machine: a layer of hidden bits over a layer of pixels, whose prior is learned along with its weights.",
  relevance:
    "The entropy of the states’ levels or, in the paper, of their coding costs, H[E]. It is high when many different levels are all in real use.",
  resolution: "H[s]: the entropy of the states. It says how many bits it takes to name one.",
  ridge: "A small charge on the squares of the weights, which keeps them finite.",
  row: "One example in the data: a picture, a person or a cell. The panel of hidden bits stands each row on end, as a column.",
  search: "Our addition to the sampler: it restarts a code now and then, and keeps the result if that is no worse.",
  seed: "The number from which all random choices follow. The same seed gives the same run.",
  sweep: "One pass in which every variable is redrawn once.",
  "t-SNE": "A way to draw points in the plane so that near neighbours stay near. Long distances in it mean little.",
  tempering: "Running hotter copies of a chain, which care less about the data, and letting neighbours swap states.",
  "total variation distance":
    "The most by which two distributions can disagree about the probability of a set of states. It equals half the sum of the differences between their probabilities.",
};
