"""The training loop. Its network is any module that turns a batch into the sum of its losses."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from itertools import islice

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel

from multitext.engines.interface import Report, Run
from multitext.engines.neural.batches import Batch
from multitext.engines.neural.checkpoints import Checkpoints
from multitext.engines.neural.hardware import Team
from multitext.engines.neural.settings import LoopSettings
from multitext.errors import RefusalError
from multitext.languages.wording import grouped, worded, worded_plural

Validate = Callable[[], tuple[Mapping[str, float], Sequence[str]]]
"""Gives figures, the criterion among them, and sample translations."""
LOSSES_PER_SCORE = 10
# For each token. Guessing evenly among a million pieces loses 14.
DIVERGED = 100


def learning_rate(settings: LoopSettings, step: int) -> float:
    warmed = step / settings.warmup_steps
    cooled = (settings.steps - step + 1) / (settings.cooldown_steps + 1)
    return settings.learning_rate * min(warmed, 1 / math.sqrt(warmed)) * min(1, cooled)


class Trainer:
    """All chance is seeded by the step or the epoch, so a checkpoint needs no generator's state."""

    def __init__(self, network: nn.Module, settings: LoopSettings, run: Run, team: Team) -> None:
        self.network, self.settings, self.run, self.team = network, settings, run, team
        self._weights = [p for p in network.to(team.device).parameters() if p.requires_grad]
        self._optimizer = torch.optim.AdamW(
            self._weights, betas=(0.9, 0.98), weight_decay=settings.weight_decay, fused=True
        )
        self._checkpoints = Checkpoints(run.checkpoints, network, self._optimizer)
        self.progress = self._checkpoints.restore()
        self._shared = DistributedDataParallel(network) if team.size > 1 else None
        self.uses_bf16 = settings.precision == "auto" and team.has_bf16

    @property
    def is_late(self) -> bool:
        return self.team.total(self.run.seconds_left <= 0) > 0

    def autocast(self) -> torch.autocast:
        return torch.autocast(self.team.device.type, torch.bfloat16, self.uses_bf16)

    def learn(self, epochs: Callable[[int], list[Batch]], validate: Validate, until: int) -> None:
        """Train up to a step. Patience counts only on the way to the last one."""
        progress, settings, losses = self.progress, self.settings, []
        batches = self._batches(epochs)
        count = math.ceil(settings.accumulation / self.team.size) * self.team.size
        while progress.step < until and progress.scores_since_best < settings.patience:
            losses.append(self.step(list(islice(batches, count))))
            is_late = self.is_late
            is_due = (
                is_late or progress.step == until or not progress.step % settings.validate_every
            )
            if is_due or len(losses) * LOSSES_PER_SCORE >= settings.validate_every:
                self._report_loss(losses)
                losses.clear()
            if is_due:
                self._note_score(
                    self._score(
                        validate, worded("Step {step}.", step=grouped(progress.step)), progress.step
                    )
                )
                if until < settings.steps:
                    progress.scores_since_best = 0
                if progress.step == until:
                    progress.epoch, progress.batch = progress.epoch + 1, 0
                self._save()
            if is_late:
                break

    def step(self, batches: Sequence[Batch]) -> Tensor:
        """One update. Gives this process's part of the loss for each token."""
        self.progress.step += 1
        self.network.train()
        torch.manual_seed(self._seed(self.progress.step, self.team.rank))
        tokens = sum(len(example.target) for batch in batches for example in batch)
        own, total = batches[self.team.rank :: self.team.size], torch.zeros(())
        for number, batch in enumerate(own, 1):
            with self._shared.no_sync() if self._shared and number < len(own) else nullcontext():
                with self.autocast():
                    loss = (self._shared or self.network)(batch) / tokens
                # The processes' gradients are averaged, and we want their sum.
                (loss * self.team.size).backward()
            total = total + loss.detach()
        nn.utils.clip_grad_norm_(self._weights, self.settings.clip_norm, foreach=True)
        self._optimizer.param_groups[0]["lr"] = learning_rate(self.settings, self.progress.step)
        self._optimizer.step()
        self._optimizer.zero_grad()
        return total

    def keep_best(self, validate: Validate) -> None:
        """Load the average of the best checkpoints, or the best one if that scores higher."""
        scores, steps = zip(*self.progress.best, strict=True)
        if len(steps) > 1:
            self._checkpoints.load_average(steps)
            if (
                self._score(
                    validate,
                    worded_plural(
                        "The average of {count} checkpoint.",
                        "The average of {count} checkpoints.",
                        len(steps),
                        count=len(steps),
                    ),
                )
                >= scores[0]
            ):
                return
        self._checkpoints.load_average(steps[:1])
        self.report(worded("Keeping the weights of step {steps}.", steps=grouped(steps[0])))

    def report(
        self,
        message: str,
        step: int | None = None,
        figures: Mapping[str, float] | None = None,
        samples: Sequence[str] = (),
    ) -> None:
        if self.team.leads:
            done = 0.95 * self.progress.step / self.settings.steps
            self.run.report(Report(message, done, step, figures or {}, samples))

    def _batches(self, epochs: Callable[[int], list[Batch]]) -> Iterator[Batch]:
        progress = self.progress
        while True:
            for batch in epochs(self._seed(progress.epoch))[progress.batch :]:
                progress.batch += 1
                yield batch
            progress.epoch, progress.batch = progress.epoch + 1, 0

    def _seed(self, *place: int) -> int:
        return int(np.random.SeedSequence(self.run.seed, spawn_key=place).generate_state(1)[0])

    def _report_loss(self, losses: list[Tensor]) -> None:
        step, loss = self.progress.step, self.team.total(torch.stack(losses).mean().item())
        if not loss < DIVERGED:
            raise RefusalError(
                worded(
                    "The loss diverged: it was {loss} at step {step}. Lower the recipe's "
                    "learning_rate, or raise its warmup_steps.",
                    loss=format(loss, ".3g"),
                    step=grouped(step),
                )
            )
        self.report(worded("Step {step}.", step=grouped(step)), step, {"loss": loss})

    def _score(self, validate: Validate, message: str, step: int | None = None) -> float:
        if not self.team.leads:
            return self.team.total(0)
        self.network.eval()
        with self.autocast():
            figures, samples = validate()
        self.report(message, step, figures, samples)
        return self.team.total(figures[self.settings.criterion])

    def _note_score(self, score: float) -> None:
        progress = self.progress
        is_best = not progress.best or score > progress.best[0][0]
        progress.scores_since_best = 0 if is_best else progress.scores_since_best + 1
        ranked = sorted([*progress.best, (score, progress.step)], reverse=True)
        progress.best = ranked[: self.settings.average]

    def _save(self) -> None:
        if self.team.leads:
            self._checkpoints.save(self.progress)
            self.run.checkpointed()
        self.team.wait()
