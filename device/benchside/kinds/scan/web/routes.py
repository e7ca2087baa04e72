"""The page's routes for scans."""

from starlette.routing import Route

from benchside.kinds.scan.web import review_views, scan_views, study_upload

ROUTES = (
    Route("/scans", scan_views.list_scans),
    Route("/results/{id:int}/outline", scan_views.get_outline),
    Route("/results/{id:int}/mask", scan_views.download_mask),
    Route("/results/{id:int}/segmentation", scan_views.download_segmentation),
    Route("/results/{id:int}/report", scan_views.show_report),
    Route("/results/{id:int}/review", review_views.show_review, methods=["GET"]),
    Route("/results/{id:int}/review", review_views.submit_command, methods=["POST"]),
    Route("/studies", study_upload.submit_studies, methods=["POST"]),
)
