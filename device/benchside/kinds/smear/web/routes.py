"""The page's routes for specimens, cells and adaptation."""

from functools import partial

from starlette.routing import Route

from benchside.kinds.smear.web import adaptation_views, capture_views, field_views, specimen_views
from benchside.kinds.smear.web.adaptation_runner import AdaptationRunner
from benchside.kinds.smear.web.lis_views import build_lis_routes
from benchside.kinds.smear.web.specimen_context import redirect_scans
from benchside.page.resources import Resources


def build_routes(resources: Resources) -> list[Route]:
    """Return the routes. The adaptation routes share one runner, so that only one job runs at a time."""
    runner = AdaptationRunner(resources.data_directory, resources.options)
    return [
        Route("/specimens", specimen_views.list_specimens),
        Route("/specimens/{id:int}", partial(redirect_scans, specimen_views.show_gallery)),
        Route("/specimens/{id:int}/changes", specimen_views.get_changes),
        Route("/specimens/{id:int}/images", partial(redirect_scans, field_views.show_images)),
        Route("/specimens/{id:int}/film", partial(redirect_scans, field_views.show_film)),
        Route("/specimens/{id:int}/report", partial(redirect_scans, specimen_views.show_report)),
        Route("/specimens/{id:int}/orders", specimen_views.submit_command, methods=["POST"]),
        Route("/capture", capture_views.show_capture),
        Route("/capture/view", capture_views.exchange_view, methods=["GET", "POST"]),
        Route("/cells/{id:int}", specimen_views.show_cell),
        Route("/cells/{id:int}/picture", field_views.get_added_cell_image),
        Route("/fields/{id:int}/suggestion", field_views.get_suggestion),
        Route("/adapt", partial(adaptation_views.show_adaptation, runner), methods=["GET"]),
        Route("/adapt", partial(adaptation_views.change_adaptation, runner), methods=["POST"]),
        *build_lis_routes(),
    ]
