"""Prints the JSON Schema of the dashboard's API, from its routes' annotations. `npm run types` makes api.d.ts of it."""

import json
import re
from contextlib import closing
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue

from feltwatch_dashboard.app import create_app
from feltwatch_dashboard.exchange import Refusal
from feltwatch_dashboard.overlay_options import OverlayOptions
from feltwatch_dashboard.phone_routes.app import create_phone_app
from feltwatch_referee.referee import Referee
from feltwatch_referee.venue.venue import Venue


class Schema(GenerateJsonSchema):
    """A field with a default is optional in a request, and always there in an answer. Only types have titles."""

    def field_is_required(self, field: Any, total: bool) -> bool:
        is_sent = self.mode == "serialization" and field["type"] != "typed-dict-field"
        return is_sent or super().field_is_required(field, total)

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])  # a default beside a $ref would make a second copy of the type

    def tuple_schema(self, schema: Any) -> JsonSchemaValue:
        """In the older form that json2ts reads. A limit on an open tuple's length is left to the server."""
        found = super().tuple_schema(schema)
        if "prefixItems" in found:
            found["items"] = found.pop("prefixItems")
            return found
        return {"type": "array", "items": found["items"]}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def table_of(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


def api_schema() -> dict[str, Any]:
    with closing(Venue(None)) as venue:
        app = create_app(Referee(venue))
    shapes: list[tuple[tuple[str, str], JsonSchemaMode, Any]] = [
        (("other", "refusal"), "serialization", Refusal),
        (("other", "overlay options"), "serialization", OverlayOptions),
    ]
    apps = (app, create_phone_app(app.extensions["feltwatch"]))
    for rule, view in ((r, each.view_functions[r.endpoint]) for each in apps for r in each.url_map.iter_rules()):
        body, answer = getattr(view, "shapes", (None, None))
        address = re.sub(r"<(?:[^>]*:)?(\w+)>", r":\1", rule.rule)
        if answer:
            shapes.append((("get" if "GET" in (rule.methods or ()) else "posted", address), "serialization", answer))
        if body:
            shapes.append((("post", address), "validation", body))
    adapters = [(key, mode, TypeAdapter(shape)) for key, mode, shape in shapes]
    schemas, definitions = TypeAdapter.json_schemas(adapters, schema_generator=Schema)
    tables: dict[str, dict[str, Any]] = {}
    for ((table, address), _), schema in schemas.items():
        tables.setdefault(table, {})[address] = schema
    return {"title": "Api", **table_of({name: table_of(table) for name, table in tables.items()}), **definitions}


if __name__ == "__main__":
    print(json.dumps(api_schema()))
