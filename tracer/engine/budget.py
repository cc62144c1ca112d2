"""The limit on what one run may record, checked before the memory is taken."""

from dataclasses import dataclass

from tracer.words.catalogue import TracerError, say


@dataclass
class Budget:
    limit: int
    spent: int = 0

    def spend_on_joins(self, joins: int, k: int) -> None:
        self.spent += joins
        if self.spent > self.limit:
            raise TracerError(say("limits.joins", k=k, joins=joins, limit=self.limit, fits=k - 1))

    def spend_on_rules(self, rules: int) -> None:
        self.spent += rules
        if self.spent > self.limit:
            raise TracerError(say("limits.rules", rules=rules, limit=self.limit))
